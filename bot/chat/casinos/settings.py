"""Changing a casino's settings, and showing a page of them."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict

from bot.casinos.casinos import SettingsDamaged
from bot.chat import roles
from bot.chat.announcements import Audience, Post, post_for, trouble_text
from bot.chat.buttons import Button, OwnersPanel
from bot.chat.casinos.fields import PAGES, SETTINGS, Kind
from bot.chat.layout.components import Component, Option, button, menu, row
from bot.chat.layout.markup import countdown, lines, small
from bot.chat.layout.rules import PRESET_NAMES, rules_in_full
from bot.chat.permissions import may_post, require_bot_in_server, require_manager
from bot.chat.reply import Reply
from bot.chat.slash import PRESET_CHOICES
from bot.chat.tables.messages import table_messages
from bot.locales import N_, Language
from bot.runtime.port import Trouble
from domain.casino_settings import RULE_KEYS, CasinoSettings
from domain.ids import RoleId
from domain.refusal import Refusal

_KEPT_BY_OPEN_TABLES = "limits", "play", "rules"


class SettingMenu(Button, frozen=True, tag="setting"):
    """A switch's option holds the value to set, so that a stale page never flips it back."""


class PresetMenu(Button, frozen=True, tag="preset"):
    pass


async def change_settings(reply: Reply, changes: Mapping[str, object], preset: str | None = None) -> None:
    """Only these change, whatever another moderator has done meanwhile."""
    require_manager(reply)
    app, casino_id, role_id = reply.app, reply.casino_id, changes.get("champion_role")

    def change(settings: CasinoSettings) -> CasinoSettings:
        return settings.changed({**(asdict(settings.rules_named(preset)) if preset else {}), **changes})

    if changes.get("announcements"):
        require_bot_in_server(reply)
    if isinstance(role_id, int) and not (await app.honours.role(RoleId(role_id))).made_by_the_bot:
        await roles.check_safe(reply, RoleId(role_id))
    if role_id and str(role_id) in app.shop.stock(casino_id):
        raise Refusal("The champion's role cannot be for sale as well.")
    if preset or changes.keys() & RULE_KEYS:
        await app.coach.house_edge(casino_id, change(reply.settings).rules)  # first, since it can be refused
    reply.settings = await app.honours.configure(casino_id, change)
    if changes.keys() & {"language", "hints"}:
        for session in app.tables.sessions(casino_id):
            table_messages(reply.bot).of(session).redraw_all(even_if_current=True)


def changes_text(reply: Reply, keys: Iterable[str]) -> str:
    t = reply.t
    return lines(*(f"✅ {t(SETTINGS[key].label)}: **{SETTINGS[key].shown(t, reply.settings)}**" for key in keys))


def damage_text(t: Language, keys: Iterable[str]) -> str | None:
    names = ", ".join(t(SETTINGS[key].label) for key in keys)
    return (
        "⚠️ "
        + t("These settings could not be read, and have a safe value until you set them again: {names}", names=names)
        if names
        else None
    )


@post_for.register
def _damaged(damaged: SettingsDamaged, audience: Audience) -> Post:
    button_to_it = button(audience.t("Settings"), OwnersPanel())
    return Post(audience.moderators_channel, damage_text(audience.t, damaged.keys) or "", [button_to_it])


async def settings_page(reply: Reply, name: str) -> tuple[str, list[Component]]:
    t, settings, page = reply.t, reply.settings, PAGES[name]
    options = []
    for it in page.settings:
        is_switch = it.kind is Kind.SWITCH
        value = f"{it.key}={int(not settings.value(it.key))}" if is_switch else it.key
        label = N_("Turn off: {name}") if settings.value(it.key) else N_("Turn on: {name}")
        options.append(Option(value, t(label, name=t(it.label)) if is_switch else t(it.label), t(it.help)))
    rows = [menu(SettingMenu(), t("Change a setting"), options)]
    foot = await _about_rewards(reply) if name == "rewards" else None
    if name in _KEPT_BY_OPEN_TABLES and reply.app.tables.public(reply.casino_id):
        foot = "⚠️ " + t("Tables that are open keep their limits, rules and clock.")
        rows.append(row([button(t("Open tables"), OwnersPanel("tables"))]))
    if name == "rules":
        presets = [
            Option(preset, t(PRESET_NAMES[preset]), t(words).partition(": ")[2])
            for preset, words in PRESET_CHOICES.items()
        ]
        rules = rules_in_full(t, settings.rules, await reply.app.coach.house_edge(reply.casino_id, settings.rules))
        return lines(rules, foot), [menu(PresetMenu(), t("Start from this preset"), presets), *rows]
    listed = (lines(f"**{t(it.label)}:** {it.shown(t, settings)}", small(t(it.help))) for it in page.settings)
    return lines(f"### {t(page.title)}", *listed, foot), rows


async def _about_rewards(reply: Reply) -> str:
    """What is wrong is said now, so that a moderator need not wait for Monday to find out."""
    t, settings, guild, app = reply.t, reply.settings, reply.bot.get_guild(reply.casino_id), reply.app
    troubles: list[tuple[Trouble | None, int | None]] = [
        (it.trouble, it.about) for it in await app.outbox.flush(reply.casino_id)
    ]
    if settings.announcements:
        channel = guild.get_channel(settings.announcements) if guild else None
        troubles.append(
            (None if channel and may_post(channel.guild.me, channel) else Trouble.CANNOT_POST, settings.announcements)
        )
        when = t(
            "The next honours are due {when}.",
            when=countdown((await app.honours.next_due(reply.casino_id)).timestamp()),
        )
    else:
        when = t("There are no honours, prize or role until announcements have a channel.")
    if guild and (role_id := settings.champion_role) and guild.get_role(role_id):
        troubles.append((roles.trouble_with(guild, await app.honours.role(role_id)), role_id))
    return lines(when, *dict.fromkeys(trouble_text(t, trouble, about) for trouble, about in troubles if trouble))
