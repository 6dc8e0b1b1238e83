"""The owner's panel, and the four questions that set a new server up. Every press checks Manage Server again."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.casinos import time_zones
from bot.chat import roles
from bot.chat.answering import Advice, advises, handles
from bot.chat.buttons import Button, OwnersPanel, tag_of
from bot.chat.casinos import events, open_tables
from bot.chat.casinos.check import show_check
from bot.chat.casinos.fields import MOST_CHANNELS, PAGE_OF, PAGES, SETTINGS, Kind, Setting
from bot.chat.casinos.settings import PresetMenu, SettingMenu, change_settings, changes_text, damage_text, settings_page
from bot.chat.economy import shop
from bot.chat.economy.imports import moving_in_page
from bot.chat.economy.moderation import LedgerPage, ask_to_end_the_season, show_ledger
from bot.chat.forms import form, text_field, typed_fields
from bot.chat.layout.components import MOST_OPTIONS, Component, Option, button, menu, picker, row
from bot.chat.layout.markup import LONGEST_MESSAGE, dots, lines, shortened, small
from bot.chat.layout.rules import rules_name
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.locales import N_, Language
from domain.ids import MemberId
from domain.refusal import Refusal

_QUESTIONS = "channels", "language", "timezone", "stakes"
_STAKES = {
    N_("Small"): {"starting_chips": 1000, "daily": 100, "min_bet": 10, "max_bet": 500},
    N_("Standard"): {"starting_chips": 100_000, "daily": 10_000, "min_bet": 100, "max_bet": 50_000},
    N_("High"): {"starting_chips": 10**7, "daily": 10**6, "min_bet": 10_000, "max_bet": 5 * 10**6},
}
_TEXT_CHANNELS = [discord.ChannelType.text.value, discord.ChannelType.news.value]
_ANY_PLACE = [
    *_TEXT_CHANNELS,
    *(it.value for it in (discord.ChannelType.category, discord.ChannelType.voice, discord.ChannelType.forum)),
]

Screen = tuple[str, list[Component]]


class Set(Button, frozen=True, tag="set"):
    """Gives a setting a value: that of a button, or what was picked or typed. `then` is the page to show next."""

    key: str
    then: str
    choice: str = ""


class Ask(Button, frozen=True, tag="ask"):
    key: str
    then: str


@handles(OwnersPanel)
async def _open(reply: Reply, pressed: OwnersPanel) -> None:
    await show_page(reply, pressed.page)


async def show_page(reply: Reply, name: str, note: str | None = None) -> None:
    require_manager(reply)
    reply.leads_back_to(None if name in ("top", _QUESTIONS[-1]) else OwnersPanel())  # the last Skip leads there
    if name in PAGES:
        text, rows = await settings_page(reply, name)
        if name == "shop":
            warning, more = shop.owners_page(reply)
            text, rows = lines(text, warning), [*rows, *more]
    elif name in _QUESTIONS:
        text, rows = _question(reply, name)
    elif name in _ELSEWHERE:
        return await _ELSEWHERE[name](reply)
    else:
        text, rows = await {"events": events.page, "tables": open_tables.page, "moving": moving_in_page}.get(
            name, _top
        )(reply)
    return await reply.screen(shortened(lines(note, text), LONGEST_MESSAGE - 100), rows)


_ELSEWHERE: dict[str, Callable[[Reply], Awaitable[None]]] = {
    "ledger": lambda reply: show_ledger(reply, LedgerPage(MemberId(0), 0)),
    "check": show_check,
    "season": ask_to_end_the_season,
}


async def _top(reply: Reply) -> Screen:
    t, settings = reply.t, reply.settings
    titles = {name: t(page.title) for name, page in PAGES.items()} | {
        "events": t("Events"),
        "moving": t("Moving in"),
        "tables": t("Open tables"),
        "ledger": t("Ledger"),
        "check": t("Check permissions"),
        "season": t("End the season"),
    }
    summary = dots(
        rules_name(t, settings.rules),
        t("bets {low}–{high}", low=settings.min_bet, high=settings.max_bet),
        SETTINGS["channels"].shown(t, settings),
        SETTINGS["timezone"].shown(t, settings),
    )
    buttons = [button(title, OwnersPanel(name)) for name, title in titles.items()]
    buttons.append(button(t("Quick set-up"), OwnersPanel(_QUESTIONS[0]), ButtonStyle.primary))
    text = lines(f"### {t('Casino settings')}", summary, damage_text(t, dict(settings.unreadable)))
    return text, [
        row(buttons[max(first, 0) : first + 3]) for first in range(-1, len(buttons), 3)
    ]  # the first two are wide


def _question(reply: Reply, name: str) -> Screen:
    t, number = reply.t, _QUESTIONS.index(name) + 1
    then = (*_QUESTIONS, "top")[number]
    title = "### " + t("Set-up, {number} of {count}", number=number, count=len(_QUESTIONS))
    skip = row([button(t("Skip"), OwnersPanel(then), ButtonStyle.secondary)])
    if name in SETTINGS:
        text, rows = _ask_for(reply, SETTINGS[name], then)
        return lines(title, text), [*rows, skip]
    now = {key: reply.settings.value(key) for key in _STAKES["Standard"]}
    sentence = N_("**{name}:** start with {starting_chips}, get {daily} a day, and bet from {min_bet} to {max_bet}.")
    about = (t(sentence, name=t(label), **stakes) for label, stakes in {N_("As it is"): now, **_STAKES}.items())
    buttons = [button(t(label), Set(name, then, str(place))) for place, label in enumerate(_STAKES)]
    return lines(title, t("How large should the stakes be?"), *about), [row(buttons), skip]


def _ask_for(reply: Reply, setting: Setting, then: str) -> Screen:
    t, key = reply.t, setting.key
    text = lines(f"**{t(setting.label)}:** {setting.shown(t, reply.settings)}", small(t(setting.help)))
    answer, clear = Set(key, then), Set(key, then, "clear")
    match setting.kind:
        case Kind.CHOICE:
            return text, [
                button(t(name), Set(key, then, str(place))) for place, name in enumerate(setting.choices.values())
            ]
        case Kind.CHANNELS:
            channels = picker(
                answer,
                t("Choose channels"),
                ComponentType.channel_select,
                channel_types=_ANY_PLACE,
                max_values=MOST_CHANNELS,
            )
            return text, [channels, button(t("All channels"), clear)]
        case Kind.CHANNEL:
            channel = picker(answer, t("Choose a channel"), ComponentType.channel_select, channel_types=_TEXT_CHANNELS)
            return text, [channel, button(t("Turn off"), clear)]
        case Kind.ROLE:
            return text, [
                picker(answer, t("Choose a role"), ComponentType.role_select),
                _make_a_role(t),
                button(t("Turn off"), clear),
            ]
    return text, [button(t("Find my city"), Ask(key, then), ButtonStyle.primary)]


def _make_a_role(t: Language) -> Component:
    return button(t("Make a role for me"), Set("champion_role", "rewards", "new"), ButtonStyle.primary)


@advises(roles.UnsafeRole)
async def _offer_a_role(reply: Reply, _: Refusal) -> Advice:
    is_for_the_shop = tag_of(reply.interaction.custom_id or "") == shop.GoodForm.__struct_config__.tag
    make = button(reply.t("Sell a new role"), shop.AddGood(1)) if is_for_the_shop else _make_a_role(reply.t)
    return reply.t("I can make a role that opens nothing."), [make]


@handles(SettingMenu)
async def _pick(reply: Reply, _: SettingMenu) -> None:
    require_manager(reply)
    key, switched = reply.chosen[0].partition("=")[::2]
    if switched:
        await _apply(reply, {key: switched == "1"}, PAGE_OF[key])
    elif SETTINGS[key].kind in (Kind.CHIPS, Kind.NUMBER, Kind.ZONE):
        await _open_form(reply, Ask(key, PAGE_OF[key]))
    else:
        reply.leads_back_to(OwnersPanel(PAGE_OF[key]))
        await reply.replace(*_ask_for(reply, SETTINGS[key], PAGE_OF[key]))


@handles(Ask)
async def _open_form(reply: Reply, pressed: Ask) -> None:
    require_manager(reply)
    t, setting = reply.t, SETTINGS[pressed.key]
    if setting.kind is Kind.ZONE:
        field = text_field("value", t("A large city near you, or your country"), t(setting.help))
    else:
        field = text_field("value", t(setting.label), t(setting.help), placeholder=setting.shown(t, reply.settings))
    await reply.form(form(t(setting.label), Set(pressed.key, pressed.then, "typed"), field))


@handles(Set)
async def _set(reply: Reply, pressed: Set) -> None:
    require_manager(reply)
    if pressed.key not in SETTINGS:
        await _apply(reply, list(_STAKES.values())[int(pressed.choice)], pressed.then)
        return
    t, setting = reply.t, SETTINGS[pressed.key]
    if pressed.choice == "typed":
        typed = typed_fields(reply)["value"]
        if setting.kind is Kind.ZONE and len(time_zones.exactly(typed)) != 1 and (zones := time_zones.like(typed)):
            options = [Option(zone, time_zones.label(zone, t.code), zone) for zone in zones[:MOST_OPTIONS]]
            await reply.replace(
                t("Which do you mean?"), [menu(Set(pressed.key, pressed.then), t(setting.label), options)]
            )
            return
        value = setting.read(typed)
    elif pressed.choice == "new":
        value = await roles.make_role(reply, reply.server_language("Blackjack champion"))
    else:
        value = _picked(setting, pressed.choice, reply.chosen)
    await _apply(reply, {pressed.key: value}, pressed.then)


def _picked(setting: Setting, choice: str, chosen: Sequence[str]) -> Any:
    match setting.kind:
        case Kind.CHOICE:
            return list(setting.choices)[int(choice)]
        case Kind.CHANNELS:
            return tuple(map(int, chosen))
        case Kind.ZONE:
            return setting.read(chosen[0])
    return int(chosen[0]) if chosen else None


async def _apply(reply: Reply, changes: Mapping[str, object], then: str) -> None:
    await change_settings(reply, changes)
    await show_page(reply, then, changes_text(reply, changes))


@handles(PresetMenu)
async def _preset(reply: Reply, _: PresetMenu) -> None:
    await change_settings(reply, {}, preset=reply.chosen[0])
    await show_page(reply, "rules")


@handles(shop.GoodForm)
async def _save_good(reply: Reply, submitted: shop.GoodForm) -> None:
    require_manager(reply)
    await shop.save_good(reply, submitted)
    await show_page(reply, "shop", "✅ " + reply.t("Done."))
