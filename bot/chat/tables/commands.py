"""Opening a table, alone or for company, and leaving, showing or closing the one that the member means."""

import re
from enum import StrEnum

from discord import app_commands

from bot.chat import permissions
from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.layout.components import button
from bot.chat.reply import Reply
from bot.chat.slash import (
    LOOK_CHOICES,
    PACE_CHOICES,
    PACE_HELP,
    RULES_CHOICES,
    RULES_HELP,
    answered,
    blackjack,
    choices,
)
from bot.chat.tables.betting import AMOUNT_HELP, open_here
from bot.chat.tables.buttons import Action, ActionButton, SoloButton
from bot.chat.tables.finding import about, no_table, panel, tables_meant
from bot.chat.tables.messages import table_messages
from bot.chat.tables.playing import leave, show
from bot.locales import N_
from bot.tables.bettors import typed_bet
from bot.tables.changes import Place
from bot.tables.session import Session
from bot.tournaments.hosted import Hosted
from domain.amounts import parse_amount, parse_chips
from domain.game.round import Pace
from domain.ids import MemberId, TableId
from domain.refusal import Refusal
from domain.table.commands import Bet, Close
from domain.table.flow import table_closed
from domain.table.state import LONGEST_TURN, SHORTEST_TURN, Look


@blackjack.command(name="open", description=N_("Open a table in this channel"))
@app_commands.describe(
    rules=RULES_HELP,
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    players=N_("Reserve the seats for yourself and the members you mention"),
    turn_seconds=N_("Seconds allowed for a decision"),
    pace=PACE_HELP,
    look=N_("Show the table as text or as a picture"),
)
@app_commands.choices(rules=RULES_CHOICES, pace=choices(PACE_CHOICES), look=choices(LOOK_CHOICES))
@answered
async def open_table(
    reply: Reply,
    rules: str | None = None,
    min_bet: str | None = None,
    max_bet: str | None = None,
    players: str | None = None,
    turn_seconds: app_commands.Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
    pace: str | None = None,
    look: str | None = None,
) -> None:
    low, high = (None if limit is None else parse_chips(limit) for limit in (min_bet, max_bet))
    guests = () if players is None else _guests(reply, players)
    paced, drawn = Pace(pace) if pace else None, Look(look) if look else None
    terms = reply.settings.table_terms(rules, low, high, turn_seconds, paced, guests, drawn)
    if taken := await open_here(reply, terms):
        # Its message may have been deleted, which only an edit reveals.
        table_messages(reply.bot).of(taken).redraw_all(even_if_current=True)
        taken.check_may_bet(reply.user_id)  # whoever cannot join it is offered another
        raise Refusal("This channel has a table already. Bring it down here with /blackjack show.")


def _guests(reply: Reply, mentions: str) -> tuple[MemberId, ...]:
    if not (mentioned := [MemberId(int(digits)) for digits in re.findall(r"<@!?([0-9]{1,19})>", mentions)]):
        raise Refusal("To reserve seats, mention each member: type @ and pick them from the list.")
    return tuple(dict.fromkeys([reply.user_id, *mentioned]))


@blackjack.command(name="solo", description=N_("Play at a table of your own, which only you can see"))
@app_commands.describe(amount=AMOUNT_HELP, rules=RULES_HELP)
@app_commands.choices(rules=RULES_CHOICES)
@answered
async def solo(reply: Reply, amount: str | None = None, rules: str | None = None) -> None:
    await _play_solo(reply, rules, None if amount is None else typed_bet(reply.member, parse_amount(amount)))


@handles(SoloButton)
async def play_solo_instead(reply: Reply, pressed: SoloButton) -> None:
    reply.defers_with_placeholder = True  # or a late table would have only the offer's message to go in
    await _play_solo(reply, None, reply.app.bettors.turned_away(reply.member) if pressed.as_typed else None)


async def _play_solo(reply: Reply, rules: str | None, bet: Bet | None) -> None:
    """It is drawn only in answer to interactions, so the bot needs no permission in the channel."""
    permissions.require_allowed_channel(reply)
    place = Place(TableId(reply.id), reply.casino_id, reply.channel_id, reply.interaction.locale.value)
    messages = table_messages(reply.bot)
    with messages.answered_by_the_table(reply):
        session, was_mid_hand = await reply.app.bettors.play_solo(place, reply.member, rules, bet)
    await messages.show_afresh(reply, session)
    if was_mid_hand and (bet or rules):
        await reply.private(reply.t("Your last hand is still in play, so I brought it back. Finish it first."))


class Verb(StrEnum):
    LEAVE = "leave"
    SHOW = "show"
    CLOSE = "close"


class ThisOne(Button, frozen=True, tag="this"):
    """Says which table, or which lobby, a command was for."""

    verb: Verb
    which: int


@blackjack.command(name="leave", description=N_("Get up from the table; a dealt hand stands"))
@answered
async def leave_table(reply: Reply) -> None:
    await _do_or_ask(reply, Verb.LEAVE)


@blackjack.command(name="show", description=N_("Move the table to the foot of the channel"))
@answered
async def show_table(reply: Reply) -> None:
    await _do_or_ask(reply, Verb.SHOW)


@blackjack.command(name="close", description=N_("Close the table once its round is over"))
@answered
async def close_table(reply: Reply) -> None:
    await _do_or_ask(reply, Verb.CLOSE)


def _meant(reply: Reply, verb: Verb) -> dict[int, Session | Hosted]:
    """A member can leave only what they are in."""
    sessions = tables_meant(reply)
    if verb is not Verb.LEAVE:
        return {session.place.table_id: session for session in sessions}
    lobbies = reply.app.tournaments.lobbies_joined(reply.casino_id, reply.channel_id, reply.user_id)
    joined = [session for session in sessions if session.involves(reply.user_id)] or ([] if lobbies else sessions)
    return {**{session.place.table_id: session for session in joined}, **{lobby.id: lobby for lobby in lobbies[:3]}}


async def _do_or_ask(reply: Reply, verb: Verb) -> None:
    t, meant = reply.t, _meant(reply, verb)
    if not meant:
        raise no_table()
    if len(meant) == 1:
        await _do(reply, verb, *meant.values())
        return

    def name(it: Session | Hosted) -> str:
        if isinstance(it, Hosted):
            return it.tournament.plan.title or t("The tournament")
        return t("My solo table") if it.is_private else t("This channel's table")

    await reply.private(
        t("Which do you mean?"), buttons=[button(name(it), ThisOne(verb, id)) for id, it in meant.items()]
    )


@handles(ThisOne)
async def _this_one(reply: Reply, pressed: ThisOne) -> None:
    if (it := _meant(reply, pressed.verb).get(pressed.which)) is None:
        raise table_closed()
    await _do(reply, pressed.verb, it)


async def _do(reply: Reply, verb: Verb, it: Session | Hosted) -> None:
    t = reply.t
    if isinstance(it, Hosted):
        await reply.app.tournaments.leave(reply.id, it, reply.user_id)
        await reply.screen(t("You have left the tournament."), ())
    elif verb is Verb.LEAVE:
        await leave(reply, about(reply, it))
    elif verb is Verb.SHOW:
        await show(reply, it)
    else:
        await about(reply, it).play(Close(reply.user_id, permissions.is_moderator(reply)), reply.id)
        may_end = it.is_mid_round and permissions.is_moderator(reply)
        end_now = [button(t("End the round now"), ActionButton(it.place.table_id, Action.END_ROUND))] if may_end else []
        await panel(reply, it).answer(reply, t("The table closes after this round.") if it.is_open else "", end_now)
