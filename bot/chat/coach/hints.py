"""The Hint button at a table."""

from bot.chat.coach.questions import free_hand_note, reason_text
from bot.chat.layout.hands import MOVES, move_label
from bot.chat.layout.markup import dots, lines, small
from bot.chat.reply import Reply
from bot.chat.tables.buttons import HintButton
from bot.chat.tables.finding import on_table, panel
from bot.coach.coach import Hint
from bot.locales import Language
from bot.tables.session import Session
from domain.game.hand import Move
from domain.refusal import Refusal


@on_table(HintButton)
async def _hint(reply: Reply, session: Session, _: HintButton) -> None:
    if not reply.settings.hints:
        raise Refusal("Hints are off in this server.")
    hint = await reply.app.coach.hint(reply.casino_id, session, reply.user_id)
    await panel(reply, session).answer(reply, hint_text(reply.t, hint))


def hint_text(t: Language, hint: Hint) -> str:
    """The move and its reason come first. The panel has the hand."""
    ranked = sorted(hint.chips, key=hint.chips.__getitem__, reverse=True)
    best = move_label(t, ranked[0], hint.mine.free_moves)
    if hint.question:
        reason = reason_text(t, hint.question, ranked[0])
    elif ranked[0] is Move.DECLINE:
        reason = t("Insurance wins only if the hole card is a ten, which is less than one time in three.")
    else:
        reason = None
    figures = (f"{t(MOVES[move])} {t.estimate(hint.chips[move], signed=True)}" for move in ranked)
    average = t("On average: {figures}", figures=dots(*figures))
    is_free = hint.question and hint.question.cell.free
    return lines(
        "💡 " + t("**Best move: {move}**", move=best), reason, free_hand_note(t) if is_free else None, small(average)
    )
