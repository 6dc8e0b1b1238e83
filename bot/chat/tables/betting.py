"""Placing a bet: by a button, in the form, or with /blackjack bet, which opens a table if there is none."""

import asyncio
import contextlib
from collections.abc import Mapping

from discord import app_commands

from bot.chat import permissions
from bot.chat.answering import Advice, advises
from bot.chat.forms import Field, form, text_field, typed_fields
from bot.chat.layout.allowances import how_to_get_chips
from bot.chat.layout.components import button
from bot.chat.layout.markup import dots, lines
from bot.chat.layout.rules import side_bet_name
from bot.chat.reply import Reply
from bot.chat.slash import answered, blackjack
from bot.chat.tables.buttons import AmountButton, BetButton, BetForm, DealButton, RepeatBetButton, SoloButton
from bot.chat.tables.finding import about, no_table, on_table, panel, table_here
from bot.chat.tables.messages import table_messages
from bot.errors import Transient
from bot.ledger.postings import ShortBalance
from bot.locales import N_, Language
from bot.tables.changes import Place
from bot.tables.registry import ChannelTaken
from bot.tables.session import Session
from domain.amounts import MAX_BET, parse_amount, parse_chips
from domain.game.side_bets import PAY_TABLES, SIDE_BETS
from domain.game.wagers import WagerKind
from domain.ids import TableId
from domain.names import MAX_NAME
from domain.refusal import Refusal
from domain.table.commands import Bet, CallForDeal, Repeat
from domain.table.flow import table_closed
from domain.table.state import Terms

AMOUNT_HELP = N_("500, 2.5k, half or all")
_SIDE_BET_HELP = {
    WagerKind.PAIRS: N_("Side bet: your first two cards are a pair"),
    WagerKind.POKER: N_("Side bet 21+3: your two cards and the dealer's make a poker hand"),
    WagerKind.BUST: N_("Side bet: the dealer passes 21"),
}
_BALANCE_SECONDS = 0.7  # a form cannot be deferred, so it opens without the balance if that is slow


@blackjack.command(name="bet", description=N_("Sit down and bet; opens a table if there is none"))
@app_commands.describe(
    amount=AMOUNT_HELP,
    name=N_("Optional: what the table calls you"),
    **{kind.value: text for kind, text in _SIDE_BET_HELP.items()},
)
@answered
async def bet(
    reply: Reply,
    amount: str,
    name: str | None = None,
    pairs: str | None = None,
    poker: str | None = None,
    bust: str | None = None,
) -> None:
    if session := table_here(reply):
        about(reply, session)
    else:
        _check_may_open(reply)
    typed = {"amount": amount, "name": name or "", "pairs": pairs or "", "poker": poker or "", "bust": bust or ""}
    command, t = await _read_bet(reply, session, typed), reply.t
    note = (
        t("You sit under your own name, because you cannot type one here.")
        if name and not _may_type_a_name(reply)
        else ""
    )
    if session is None and (session := await open_here(reply, reply.settings.table_terms(), command)) is None:
        if note:
            await reply.private(note)
        return
    table_messages(reply.bot).of(session).learn_from(reply)
    await session.play(command, reply.id)
    await panel(reply, session).answer(reply, note)


def _check_may_open(reply: Reply) -> None:
    permissions.require_table_allowed(reply)
    if refusal := reply.app.tables.objection_to_another(reply.casino_id, reply.user_id):
        raise refusal


async def open_here(reply: Reply, terms: Terms, first_bet: Bet | None = None) -> Session | None:
    """Answer with a new table. If the channel has one already, that is given and nothing is done."""
    messages = table_messages(reply.bot)
    permissions.require_table_allowed(reply)
    if (old := table_here(reply)) and messages.of(old).blocked:
        await messages.abandon(old)
    place = Place(TableId(reply.id), reply.casino_id, reply.channel_id, reply.server_locale)
    try:
        with reply.counted_as_a_post(), messages.answered_by_the_table(reply):
            session = await reply.app.tables.open(place, terms, reply.user_id, first_bet=first_bet)
    except ChannelTaken:
        if (taken := table_here(reply)) is None:
            raise no_table() from None
        return about(reply, taken)
    await messages.show_afresh(reply, session)
    return None


def _may_type_a_name(reply: Reply) -> bool:
    return reply.settings.typed_names and permissions.may_speak(reply)


async def _read_bet(reply: Reply, session: Session | None, typed: Mapping[str, str]) -> Bet:
    """A member who may not type a name is seated under their own."""
    side = {kind: parse_chips(typed[kind]) for kind in SIDE_BETS if typed[kind].strip() not in ("", "0")}
    name = typed["name"] if _may_type_a_name(reply) else ""
    name = reply.app.shop.without_badges(reply.casino_id, name)
    return await reply.app.bettors.make_bet(
        session, reply.member, parse_amount(typed["amount"]), name or None, side=side
    )


@on_table(BetButton)
async def _open_form(reply: Reply, session: Session, pressed: BetButton) -> None:
    if not session.is_open:
        raise table_closed()
    session.check_may_bet(reply.user_id)
    t, mine, chips = reply.t, session.private_view(reply.user_id), await _chips_to_bet(reply, session)
    (low, high), last = mine.limits, mine.bets or mine.last_bets
    own_panel = table_messages(reply.bot).of(session).panels.get(reply.user_id)
    typed = dict(own_panel.typed) if own_panel else {}
    if pressed.side_bets and last:
        typed = {"amount": str(last.main), **{kind.value: str(chips) for kind, chips in last.side.items()}, **typed}
    if high == MAX_BET and not session.view().mode.from_balances:  # a tournament's only limit is the player's stack
        limits = (
            t("bets from {low}", low=low) if chips is None else t("From {low} to {high}", low=low, high=max(chips, low))
        )
    else:
        limits = t("From {low} to {high}", low=low, high=high)
    limits = dots(None if chips is None else t("You have {chips}", chips=chips), limits)
    fields = [text_field("amount", t("Amount"), limits, placeholder=t(AMOUNT_HELP), default=typed.get("amount"))]
    if pressed.side_bets:
        fields += (_side_bet_field(t, kind, typed.get(kind)) for kind in SIDE_BETS)
    elif _may_type_a_name(reply):
        about_it = t("Optional: what the table calls you")
        fields.append(
            text_field("name", t("Name"), about_it, longest=MAX_NAME, required=False, default=typed.get("name"))
        )
    await reply.form(form(t("Place your bet"), BetForm(pressed.table), *fields))


def _side_bet_field(t: Language, kind: WagerKind, typed: str | None) -> Field:
    pays = PAY_TABLES[kind].values()
    odds = t("Pays {low}:1 to {high}:1", low=min(pays), high=max(pays))
    label, optional = f"{side_bet_name(t, kind)} · {odds}", t("Optional: up to your bet")
    return text_field(kind.value, label, t(_SIDE_BET_HELP[kind]), required=False, placeholder=optional, default=typed)


async def _chips_to_bet(reply: Reply, session: Session) -> int | None:
    """None if they are not known, or would give away a result that a table is still to show."""
    mine = session.private_view(reply.user_id)
    chips = mine.chips
    if session.view().mode.from_balances:
        with contextlib.suppress(TimeoutError, Transient):
            async with asyncio.timeout(_BALANCE_SECONDS):
                chips = (await reply.app.economy.chips(reply.member)).free
    if chips is None or reply.app.tables.reveal_watched(reply.casino_id, reply.channel_id, reply.user_id):
        return None
    return chips + mine.bets.total if mine.bets else chips  # a new bet replaces the old


@on_table(BetForm)
async def _submit_form(reply: Reply, session: Session, _: BetForm) -> None:
    typed = typed_fields(reply)
    try:
        await session.play(await _read_bet(reply, session, typed), reply.id)
    except Refusal:
        panel(reply, session).typed = {name: text for name, text in typed.items() if text}
        raise
    if own_panel := table_messages(reply.bot).of(session).panels.get(reply.user_id):
        own_panel.typed = {}


@on_table(AmountButton)
async def _amount(reply: Reply, session: Session, pressed: AmountButton) -> None:
    _, most = session.private_view(reply.user_id).limits  # in the bank, each player has a limit of their own
    await _bet(reply, session, min(pressed.amount, most), pressed.for_round)


@on_table(RepeatBetButton)
async def _repeat(reply: Reply, session: Session, pressed: RepeatBetButton) -> None:
    await _bet(reply, session, pressed.how, pressed.for_round)


async def _bet(reply: Reply, session: Session, amount: int | Repeat, for_round: int) -> None:
    await session.play(await reply.app.bettors.make_bet(session, reply.member, amount, for_round=for_round), reply.id)


@on_table(DealButton)
async def _deal(reply: Reply, session: Session, pressed: DealButton) -> None:
    await session.play(CallForDeal(reply.user_id, pressed.for_round), reply.id)


@advises(ShortBalance)
async def _how_to_get_chips(reply: Reply, _: ShortBalance) -> Advice:
    await reply.after_the_reveal()
    with contextlib.suppress(Transient):
        allowed, here = await reply.app.economy.allowances(reply.member), table_here(reply)
        advice, buttons = how_to_get_chips(reply.t, allowed)
        within_reach = allowed.chips.free + (allowed.top_up.chips if allowed.top_up and not allowed.top_up.due else 0)
        if here and here.view().mode.from_balances and reply.settings.min_bet <= within_reach < here.terms.min_bet:
            way_back = reply.t(
                "This table's minimum is {low}. At a table of your own you can play from {least}.",
                low=here.terms.min_bet,
                least=reply.settings.min_bet,
            )
            return lines(advice, way_back), [*buttons, button(reply.t("Play solo"), SoloButton())]
        return advice, buttons
    return "", []
