"""The home screen: a member's chips, what is being played, and a tap to each thing that they can do."""

from collections.abc import Awaitable, Callable, Iterator

from discord import ButtonStyle, ComponentType

from bot.chat import permissions
from bot.chat.answering import handles
from bot.chat.buttons import Button, Home, OwnersPanel
from bot.chat.coach import challenge, history, practice, stats
from bot.chat.coach.buttons import OpenChallenge, OpenHistory, OpenPractice, OpenStats, OpenStrategy
from bot.chat.economy import chips
from bot.chat.economy.leaderboard import show_board
from bot.chat.economy.shop import show_shop
from bot.chat.forms import form, text_field, typed_fields
from bot.chat.layout.allowances import ClaimDaily, TopUp
from bot.chat.layout.badges import badged
from bot.chat.layout.components import Component, button, picker, row
from bot.chat.layout.hands import GAME_NAMES, ICONS, MOVES
from bot.chat.layout.markup import channels_text, countdown, dots, lines, plain, small
from bot.chat.layout.rules import versus_in_full
from bot.chat.privacy import commands as privacy
from bot.chat.reply import Reply
from bot.chat.slash import answered, blackjack
from bot.chat.tables.betting import open_here
from bot.chat.tables.buttons import SoloButton
from bot.chat.tables.commands import play_solo_instead
from bot.chat.tables.fairness import show_fairness
from bot.chat.tables.finding import table_here
from bot.chat.tables.messages import table_messages
from bot.chat.tables.overflow import is_nearby
from bot.chat.tables.playing import explain_rules, show
from bot.chat.tournaments import duels
from bot.chat.tournaments.commands import hold
from bot.chat.tournaments.words import link_of
from bot.economy.allowances import Allowances
from bot.economy.boards import Board, Measure, Period
from bot.locales import N_, Language
from domain.amounts import parse_chips
from domain.game.round import Game
from domain.ids import MemberId

_MOST_LISTED = 4


class FromHome(Button, frozen=True, tag="go"):
    """Opens a page of the home screen, which leads back to it."""

    page: str


class PickedMember(Button, frozen=True, tag="member"):
    for_a_gift: int


class AmountForm(Button, frozen=True, tag="chips"):
    receiver: MemberId
    """0 is the dealer."""


@blackjack.command(name="help", description=N_("Your home screen: how to play, and all that you can do"))
@answered
async def show_help(reply: Reply) -> None:
    await _home(reply, Home())


@handles(Home)
async def _home(reply: Reply, pressed: Home) -> None:
    reply.leads_back_to(None)
    await reply.after_the_reveal()
    t, allowed = reply.t, await reply.app.economy.allowances(reply.member)
    badge = (await reply.app.shop.worn(reply.casino_id)).get(reply.user_id)
    free, staked = allowed.chips
    text = lines(
        f"### 🎩 {badged(plain(reply.member.name), badge)}",
        dots(
            t.plural("**{count}** chip free to bet", "**{count}** chips free to bet", free),
            t("{chips} on the tables", chips=staked) if staked else None,
        ),
        small(t("This chat has its own chips, apart from any server's.")) if reply.in_a_chat else None,
        *_due(t, allowed),
        *_being_played(reply),
        small(t("Chips are for play: they can be neither bought nor cashed out.")),
    )
    is_due = allowed.daily is not None and allowed.daily.due is None
    top_up = (
        [_go(t("Top-up"), "top_up", ButtonStyle.success)]
        if allowed.top_up and not (allowed.top_up.due or allowed.on_break)
        else []
    )
    settings = [button(t("Settings"), OwnersPanel())] if permissions.is_manager(reply) else []
    rows = [
        row(
            [
                _go(t("Table"), "table", ButtonStyle.primary),
                _go(t("Solo"), "solo"),
                _go(t("Duel"), "duel"),
                _go(t("Tournament"), "night"),
            ]
        ),
        row(
            [
                _go(t("Daily chips"), "daily", ButtonStyle.success if is_due else ButtonStyle.secondary),
                *top_up,
                _go(t("Leaderboard"), "board"),
                _go(t("Shop"), "shop"),
            ]
        ),
        row([_go(t("Challenge"), "challenge"), _go(t("Practice"), "practice"), _go(t("My stats"), "stats")]),
        row([_go(t("How to play"), "how"), _go(t("More"), "more"), *settings]),
    ]
    await (reply.private(text, buttons=rows) if pressed.apart else reply.screen(text, rows))


def _go(label: str, page: str, style: ButtonStyle = ButtonStyle.secondary) -> Component:
    return button(label, FromHome(page), style)


def _due(t: Language, allowed: Allowances) -> Iterator[str]:
    if allowed.on_break:
        yield t("You are on a break from betting.")
    elif allowed.daily and allowed.daily.due:
        yield t("Your next daily chips are due {when}.", when=countdown(allowed.daily.due.timestamp()))
    elif allowed.daily:
        yield "🎁 " + t("**{chips}** daily chips are yours to collect.", chips=allowed.daily.chips)
    if allowed.top_up and allowed.top_up.due and not allowed.on_break:
        yield t("Your next top-up is due {when}.", when=countdown(allowed.top_up.due.timestamp()))


def _being_played(reply: Reply) -> Iterator[str]:
    """In this channel and its threads. Any other may be one that the member cannot see."""
    t, app, channels = reply.t, reply.app, reply.settings.channels
    for session in [it for it in app.tables.public(reply.casino_id) if is_nearby(reply, it.place.channel_id)][
        :_MOST_LISTED
    ]:
        game, seated = t(GAME_NAMES[session.terms.game]), t("{count} seated", count=len(session.view().seats))
        yield "▶️ " + dots(game, seated, table_messages(reply.bot).of(session).link)
    for hosted in [
        it for it in app.tournaments.in_channel(reply.casino_id, reply.channel_id) if not it.tournament.stages
    ][:_MOST_LISTED]:
        tournament = hosted.tournament
        title = t("Duel") if tournament.plan.duel else plain(tournament.plan.title or t("Blackjack night"))
        yield "🏆 " + dots(title, countdown(tournament.starts_at) if tournament.starts_at else None, link_of(hosted))
    if channels and not reply.settings.allows_no_channel:
        yield t("Tables can open in {channels}.", channels=channels_text(channels))


async def _table(reply: Reply) -> None:
    if session := table_here(reply) or await open_here(reply, reply.settings.table_terms()):
        await show(reply, session)


async def _duel(reply: Reply) -> None:
    t = reply.t
    whom = [] if reply.in_a_chat else [picker(PickedMember(0), t("Choose a member"), ComponentType.user_select)]
    await reply.replace(
        versus_in_full(t, Game.SHOWDOWN), [*whom, _go(t("Challenge anyone"), "anyone", ButtonStyle.primary)]
    )


async def _how_to_play(reply: Reply) -> None:
    t, session = reply.t, table_here(reply)
    shown = reply.bot.language_of(reply.casino_id, session.place.locale if session else reply.server_locale)
    # The buttons are named as the table shows them, which need not be in the reader's language.
    text = t(
        "### How to play\n"
        "Get closer to 21 than the dealer, without going over. Picture cards count 10, and an ace 11 or 1.\n"
        "1. Tap an amount on a table, or **{bet}** to type one, then **{deal}**.\n"
        "2. **{hit}** takes a card and **{stand}** stops. Not sure? Press **{hint}**.\n"
        "3. The dealer draws to 17. Beat that, and you win what you bet.\n"
        "-# **{double}**: twice the bet, for one card. **{split}**: a pair becomes two hands. "
        "**{surrender}**: keep half the bet. **{insure}**: a bet that the dealer has blackjack. "
        "**☰**: your own panel, in your own language.",
        bet=f"🪙 {shown('Bet')}",
        deal=f"🃏 {shown('Deal')}",
        hint=shown("Hint"),
        **{move.value: f"{ICONS[move]} {t(label)}" for move, label in MOVES.items()},
    )
    await reply.replace(
        text,
        [
            _go(t("Showdown"), "showdown"),
            _go(t("Bank"), "bank"),
            _go(t("Rules"), "rules"),
            _go(t("Strategy"), "strategy"),
        ],
    )


async def _more(reply: Reply) -> None:
    t = reply.t
    giving = (
        [picker(PickedMember(1), t("Give chips to a member"), ComponentType.user_select)]
        if reply.settings.transfers
        else []
    )
    rows = [
        *giving,
        row([_go(t("History"), "history"), _go(t("Fairness"), "fairness"), _go(t("Tip the dealer"), "tip")]),
        row([_go(t("Take a break"), "break"), _go(t("My data"), "export"), _go(t("Erase me"), "erase")]),
    ]
    await reply.replace(lines(f"### {t('More')}", t("To back a player or add a seed, tap ☰ on a table.")), rows)


async def _ask_amount(reply: Reply, receiver: MemberId) -> None:
    t = reply.t
    title = t("Give chips to a member") if receiver else t("Tip the dealer")
    await reply.form(form(title, AmountForm(receiver), text_field("amount", t("Amount"))))


_PAGES: dict[str, Callable[[Reply], Awaitable[None]]] = {
    "table": _table,
    "solo": lambda reply: play_solo_instead(reply, SoloButton()),
    "duel": _duel,
    "anyone": lambda reply: duels.challenge(reply, None, 0),
    "night": hold,
    "daily": lambda reply: chips.claim_daily(reply, ClaimDaily()),
    "top_up": lambda reply: chips.top_up(reply, TopUp()),
    "board": lambda reply: show_board(reply, Board(Measure.BALANCE, Period.ALL)),
    "shop": show_shop,
    "challenge": lambda reply: challenge.open_challenge(reply, OpenChallenge()),
    "practice": lambda reply: practice.open_practice(reply, OpenPractice()),
    "strategy": lambda reply: practice.show_chart(reply, OpenStrategy()),
    "stats": lambda reply: stats.open_stats(reply, OpenStats()),
    "history": lambda reply: history.open_history(reply, OpenHistory()),
    "how": _how_to_play,
    "showdown": lambda reply: reply.replace(versus_in_full(reply.t, Game.SHOWDOWN)),
    "bank": lambda reply: reply.replace(versus_in_full(reply.t, Game.BANK)),
    "rules": explain_rules,
    "more": _more,
    "fairness": show_fairness,
    "tip": lambda reply: _ask_amount(reply, MemberId(0)),
    "break": privacy.ask_how_long,
    "export": privacy.send_export,
    "erase": privacy.ask_to_erase,
}


@handles(FromHome)
async def _open_page(reply: Reply, pressed: FromHome) -> None:
    reply.leads_back_to(Home())
    await _PAGES.get(pressed.page, _more)(reply)


@handles(PickedMember)
async def _picked(reply: Reply, pressed: PickedMember) -> None:
    user_id = MemberId(int(reply.chosen[0]))
    if pressed.for_a_gift:
        await _ask_amount(reply, user_id)
    else:
        await duels.challenge(reply, (await chips.present_party(reply, user_id)).member, 0)


@handles(AmountForm)
async def _submit_amount(reply: Reply, submitted: AmountForm) -> None:
    amount = parse_chips(typed_fields(reply)["amount"])
    if submitted.receiver:
        await chips.offer_gift(reply, await chips.present_party(reply, submitted.receiver), amount)
    else:
        await chips.tip_the_dealer(reply, amount)
