"""The moves, and all else that a member asks of a table from their panel."""

import contextlib

from discord import ButtonStyle, app_commands

from bot.chat.forms import form, text_field, typed_fields
from bot.chat.layout.components import button
from bot.chat.layout.markup import lines, small
from bot.chat.layout.rules import rules_in_full, side_bets_in_full, versus_in_full
from bot.chat.permissions import is_moderator
from bot.chat.reply import Reply
from bot.chat.slash import answered, blackjack
from bot.chat.tables.backing import ask_whom_to_back
from bot.chat.tables.buttons import Action, ActionButton, MoveButton, OpenSeatMenu, PanelButton, SeedForm
from bot.chat.tables.finding import on_table, panel, require_table, tables_meant
from bot.chat.tables.layout.notes import CODE_DIGITS
from bot.chat.tables.layout.panel import shoe_text
from bot.chat.tables.messages import table_messages
from bot.locales import N_
from bot.tables.session import Session
from domain.game.hand import Move
from domain.game.round import Game
from domain.game.shoe import LONGEST_WORDS, seed_of
from domain.refusal import Refusal
from domain.table.commands import CancelPlan, EndRound, Leave, Play, Seed, SitOut, TakeBack
from domain.table.state import Terms

_WORDS_HELP = N_("Anything that nobody could guess; only its hash is kept")


@on_table(MoveButton)
async def _move(reply: Reply, session: Session, pressed: MoveButton) -> None:
    await session.play(
        Play(reply.user_id, pressed.move, pressed.round, pressed.moves_seen, bool(pressed.free)), reply.id
    )
    if session.has_chosen_ahead(reply.user_id) or _has_drawn_a_hidden_card(reply, session, pressed):
        await panel(reply, session).answer(reply)


def _has_drawn_a_hidden_card(reply: Reply, session: Session, pressed: MoveButton) -> bool:
    """With no panel to see it in."""
    is_hidden = session.terms.game is not Game.HOUSE and pressed.move is Move.HIT
    return is_hidden and reply.user_id not in table_messages(reply.bot).of(session).panels


@on_table(OpenSeatMenu)
async def _open_seat(reply: Reply, session: Session, pressed: OpenSeatMenu) -> None:
    await session.play(Play(reply.user_id, Move.OPEN, pressed.round, 0, seat=int(reply.chosen[0])), reply.id)


@on_table(PanelButton)
async def _open_panel(reply: Reply, session: Session, pressed: PanelButton) -> None:
    note = ""
    if pressed.with_menu and session.view().mode.from_balances and not session.seated(reply.user_id):
        await reply.after_the_reveal()
        note = reply.t(
            "You have {chips}", chips=f"**{reply.t.number((await reply.app.economy.chips(reply.member)).free)}**"
        )
    await panel(reply, session).answer(reply, note, with_menu=bool(pressed.with_menu))


@on_table(ActionButton)
async def _act(reply: Reply, session: Session, pressed: ActionButton) -> None:
    t, member, own = reply.t, reply.user_id, panel(reply, session)
    match pressed.action:
        case Action.CANCEL_PLAN:
            await session.play(CancelPlan(member), reply.id)
        case Action.COME_BACK:
            await session.play(await reply.app.bettors.make_sit(reply.member), reply.id)
        case Action.SIT_OUT:
            await session.play(SitOut(member), reply.id)
        case Action.TAKE_BACK:
            await session.play(TakeBack(member), reply.id)
        case Action.LEAVE | Action.LEAVE_FOR_GOOD:
            await leave(reply, session, confirmed=pressed.action is Action.LEAVE_FOR_GOOD)
        case Action.RULES:
            await own.answer(reply, await _rules_text(reply, session.terms), is_page=True)
        case Action.SHOE:
            view = table_messages(reply.bot).of(session).reveal.view()
            add_words = button(t("Add a seed"), ActionButton(pressed.table, Action.SEED))
            await own.answer(reply, shoe_text(t, view), [add_words], is_page=True)
        case Action.SEED:
            words = text_field("words", t("Your words"), t(_WORDS_HELP), longest=LONGEST_WORDS)
            await reply.form(form(t("Add to the next shuffle"), SeedForm(pressed.table), words))
        case Action.BACK_A_PLAYER:
            await ask_whom_to_back(reply, session)
        case Action.END_ROUND if not is_moderator(reply):
            raise Refusal("Only a moderator can end a round.")
        case Action.END_ROUND:
            await session.play(EndRound(), reply.id)
        case Action.SHOW:
            await show(reply, session)


async def show(reply: Reply, session: Session) -> None:
    with contextlib.nullcontext() if session.is_private else reply.counted_as_a_post():
        await table_messages(reply.bot).show_afresh(reply, session)


async def leave(reply: Reply, session: Session, *, confirmed: bool = False) -> None:
    """It is asked about first where it costs something: a place in a tournament, or the moves of a dealt hand."""
    t, view, question = reply.t, session.view(), None
    if view.mode.fixed_seats and session.seated(reply.user_id):
        question = t("Leave the game? It counts as a loss, any stake stays in the pot, and you cannot come back.")
    elif not reply.interaction.command and session.private_view(reply.user_id).moves:  # the command warns of it
        question = t("Leave now? Your hand stands as it is.")
    if question and not confirmed:
        confirm = button(t("Leave"), ActionButton(session.place.table_id, Action.LEAVE_FOR_GOOD), ButtonStyle.danger)
        await panel(reply, session).answer(reply, question, [confirm], is_page=True)
        return
    await session.play(Leave(reply.user_id), reply.id)
    if view.mode.fixed_seats:
        said = t("You have left the tournament.")
    else:
        said = t("You have left the table. An undealt bet is handed back, and a dealt hand stands.")
    await panel(reply, session).answer(reply, said)


@blackjack.command(name="rules", description=N_("This table's rules and house edge"))
@answered
async def show_rules(reply: Reply) -> None:
    await explain_rules(reply)


async def explain_rules(reply: Reply) -> None:
    terms = next((session.terms for session in tables_meant(reply)), reply.settings.table_terms())
    await reply.private(await _rules_text(reply, terms))


async def _rules_text(reply: Reply, terms: Terms) -> str:
    coach, t = reply.app.coach, reply.t
    if terms.game is not Game.HOUSE:
        return versus_in_full(t, terms.game)
    edge = await coach.house_edge(reply.casino_id, terms.rules)
    side_bets = await coach.side_bet_edges(reply.casino_id, terms.rules) if terms.side_bets else {}
    return lines(rules_in_full(t, terms.rules, edge), side_bets_in_full(t, side_bets))


@blackjack.command(name="seed", description=N_("Add words of your own to the next shuffle"))
@app_commands.describe(words=_WORDS_HELP)
@answered
async def seed(reply: Reply, words: app_commands.Range[str, 1, LONGEST_WORDS]) -> None:
    await _add_words(reply, require_table(reply), words)


@on_table(SeedForm)
async def _submit_words(reply: Reply, session: Session, _: SeedForm) -> None:
    await _add_words(reply, session, typed_fields(reply)["words"])


async def _add_words(reply: Reply, session: Session, words: str) -> None:
    await session.play(Seed(reply.user_id, words), reply.id)
    t, commitment = reply.t, session.view().next_commitment[:CODE_DIGITS]
    receipt = lines(
        t("Your words will help shuffle the next shoe, `{commitment}`.", commitment=commitment),
        t("Their hash is `{seed}`.", seed=seed_of(words)),
        small(t("Once that shoe is retired, /fairness gives its record. Look for this hash among its seeds.")),
    )
    await reply.private(receipt)  # not in the panel, because it is to be kept
