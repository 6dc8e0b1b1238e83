"""Routes every button and form by its ID, and handles those on a table."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.chat import ids
from bot.chat.coach import commands as stats
from bot.chat.coach.layout import hint_text, my_cards_text
from bot.chat.economy import leaderboard
from bot.chat.economy import moderation as casino
from bot.chat.ids import Action
from bot.chat.privacy import commands as privacy
from bot.chat.reply import Reply
from bot.chat.tables.layout.buttons import AMOUNT_FIELD, NAME_FIELD, bet_form
from bot.economy.store.leaderboards import Measure, Period
from bot.ledger.store import ledger
from bot.tables.session import Session
from domain.amounts import parse_amount
from domain.game.hand import Move
from domain.game.round import Stage
from domain.refusal import Refusal
from domain.table.betting import check_may_bet
from domain.table.commands import Deal, Leave, Play, Start
from domain.table.flow import table_closed
from domain.table.playing import find_box
from domain.table.view import open_moves


async def _move(reply: Reply, session: Session, round_number: int, moves_seen: int, move: Move) -> None:
    await reply.bot.floor.press(reply, session, Play(reply.interaction.user.id, move, round_number, moves_seen))


async def _open_bet_form(reply: Reply, session: Session) -> None:
    table, user_id = session.table, reply.interaction.user.id
    if not session.is_open:
        raise table_closed()
    check_may_bet(table, user_id)
    seat = table.seat_of(user_id)
    stack = seat.stack + seat.bet if table.night and seat else None
    await reply.form(bet_form(session.place.table_id, table.terms, reply.t, stack))


async def _submit_bet_form(reply: Reply, session: Session) -> None:
    data: Any = reply.interaction.data
    fields = {row["component"]["custom_id"]: row["component"].get("value") or "" for row in data["components"]}
    amount, name = parse_amount(fields[AMOUNT_FIELD]), fields.get(NAME_FIELD) or None
    bet = await reply.bot.casino.make_bet(session.table, reply.member, reply.interaction.id, amount, name)
    await reply.bot.floor.press(reply, session, bet)


async def _same_bet(reply: Reply, session: Session, for_round: int) -> None:
    bet = await reply.bot.casino.make_bet(session.table, reply.member, reply.interaction.id, None, for_round=for_round)
    await reply.bot.floor.press(reply, session, bet)


async def _deal(reply: Reply, session: Session, for_round: int) -> None:
    await reply.bot.floor.press(reply, session, Deal(reply.interaction.user.id, for_round))


async def _leave(reply: Reply, session: Session) -> None:
    await reply.bot.floor.press(reply, session, Leave(reply.interaction.user.id))


async def _join(reply: Reply, session: Session) -> None:
    await reply.bot.floor.press(reply, session, await reply.bot.casino.make_join(reply.member, reply.interaction.id))


async def _start(reply: Reply, session: Session) -> None:
    await reply.bot.floor.press(reply, session, Start(reply.interaction.user.id))


async def _my_cards(reply: Reply, session: Session) -> None:
    round, index = find_box(session.table, reply.interaction.user.id)
    await reply.private(my_cards_text(reply.t, round.boxes[index], reply.bot.card_emojis.faces))


async def _hint(reply: Reply, session: Session) -> None:
    if not reply.house.hints:
        raise Refusal("Hints are off in this server.")
    table = session.table
    round, index = find_box(table, reply.interaction.user.id)
    if refusal := round.objection(index, Move.DECLINE if round.stage is Stage.INSURANCE else Move.STAND):
        raise refusal
    free = await reply.bot.database.read(ledger.balances, [table.players[index].account])
    affordable = open_moves(table, round, index, free)
    chips = {move: worth for move, worth in (await reply.bot.coach.hint(round, index)).items() if move in affordable}
    await reply.private(hint_text(reply.t, round, index, chips, reply.bot.card_emojis.faces))


async def _cancel(reply: Reply) -> None:
    await reply.replace(reply.t("Cancelled. Nothing was changed."))


def _page(text: str) -> int:
    return min(max(int(text), 0), 10_000)


Route = tuple[Callable[..., Awaitable[None]], tuple[Callable[[str], object], ...]]
"""A handler, and how to read each of its arguments from the ID."""

_ON_A_TABLE: dict[Action, Route] = {
    Action.MOVE: (_move, (int, int, Move)),
    Action.BET: (_open_bet_form, ()),
    Action.BET_FORM: (_submit_bet_form, ()),
    Action.SAME_BET: (_same_bet, (int,)),
    Action.DEAL: (_deal, (int,)),
    Action.LEAVE: (_leave, ()),
    Action.HINT: (_hint, ()),
    Action.MY_CARDS: (_my_cards, ()),
    Action.JOIN: (_join, ()),
    Action.START: (_start, ()),
}
_ELSEWHERE: dict[Action, Route] = {
    Action.LEADERBOARD: (leaderboard.turn_page, (Measure, Period, _page)),
    Action.LEDGER: (casino.turn_ledger_page, (int, _page)),
    Action.HISTORY: (stats.turn_history_page, (_page,)),
    Action.BREAK: (privacy.confirm_break, (int,)),
    Action.ERASE: (privacy.confirm_erasure, ()),
    Action.SEASON: (casino.confirm_season, (int,)),
    Action.IMPORT: (casino.confirm_import, (int,)),
    Action.CANCEL: (_cancel, ()),
}


async def route(reply: Reply) -> None:
    try:
        action, words = ids.read(reply.interaction.custom_id or "")
        arguments: list[object] = []
        if action in _ON_A_TABLE:
            arguments.append(reply.bot.casino.by_id(reply.guild_id, reply.channel_id, int(words.pop(0))))
        handler, readers = _ON_A_TABLE.get(action) or _ELSEWHERE[action]
        arguments += [read(word) for read, word in zip(readers, words, strict=True)]
    except (ValueError, IndexError):
        raise Refusal("That button no longer works. Use the command again.") from None
    await handler(reply, *arguments)
