"""What a player may ask at a table: their own cards, and a hint."""

from collections.abc import Mapping

from bot.chat.coach.questions import free_hand_note
from bot.chat.layout.hands import Faces, cards_text, hand_text
from bot.chat.layout.markup import lines, small
from bot.chat.reply import Reply
from bot.chat.tables.buttons import HintButton, MyCardsButton
from bot.chat.tables.finding import on_table
from bot.chat.tables.layout.rows import move_label
from bot.locales import Language
from bot.tables.session import Session
from domain.game.hand import Move, is_free
from domain.game.round import Round
from domain.refusal import Refusal
from domain.table.moves import find_part, hand_to_decide
from domain.table.round_view import hand_view


@on_table(MyCardsButton)
async def _my_cards(reply: Reply, session: Session, _: MyCardsButton) -> None:
    round, part = find_part(session.table, reply.user_id)
    faces = reply.bot.card_emojis.faces
    await reply.private(lines(*(hand_text(reply.t, hand_view(hand), faces) for hand in round.boxes[part.box].hands)))


@on_table(HintButton)
async def _hint(reply: Reply, session: Session, _: HintButton) -> None:
    if not reply.settings.hints:
        raise Refusal("Hints are off in this server.")
    round, index = hand_to_decide(session.table, reply.user_id)
    affordable = await session.affordable_moves(round, index)
    chips = await reply.app.coach.hint(reply.casino_id, round, index)
    open_moves = {move: worth for move, worth in chips.items() if move in affordable}
    await reply.private(hint_text(reply.t, round, index, open_moves, reply.bot.card_emojis.faces))


def hint_text(t: Language, round: Round, index: int, chips: Mapping[Move, float], faces: Faces) -> str:
    box = round.boxes[index]
    hand = box.hands[box.active or 0]
    ranked = sorted(chips, key=chips.__getitem__, reverse=True)
    free = [move for move in ranked if is_free(round.rules, hand, move)]
    names = {move: move_label(t, move, free) for move in ranked}
    cards, upcard = hand_text(t, hand_view(hand), faces), cards_text(round.dealer[:1], faces)
    return lines(
        "### " + t("Best move: {move}", move=names[ranked[0]]),
        t("{hand} against {upcard}", hand=cards, upcard=upcard),
        free_hand_note(t) if hand.free else None,
        *(f"- {names[move]}: {t.estimate(chips[move], signed=True)}" for move in ranked),
        None if index in round.to_act else t("You can choose your move now, and it will be played on your turn."),
        small(t("The chips that each move wins on average, from a fresh shoe. I cannot see the hole card.")),
    )
