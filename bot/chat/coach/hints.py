"""The Hint button at a table."""

from bot.chat.coach.questions import free_hand_note
from bot.chat.layout.hands import Faces, cards_text, hand_text
from bot.chat.layout.markup import lines, small
from bot.chat.reply import Reply
from bot.chat.tables.buttons import HintButton
from bot.chat.tables.finding import on_table
from bot.chat.tables.layout.rows import move_label
from bot.coach.coach import Hint
from bot.locales import Language
from bot.tables.session import Session
from domain.refusal import Refusal


@on_table(HintButton)
async def _hint(reply: Reply, session: Session, _: HintButton) -> None:
    if not reply.settings.hints:
        raise Refusal("Hints are off in this server.")
    hint = await reply.app.coach.hint(reply.casino_id, session, reply.user_id)
    await reply.private(hint_text(reply.t, hint, reply.bot.card_emojis.faces))


def hint_text(t: Language, hint: Hint, faces: Faces) -> str:
    mine, chips = hint.mine, hint.chips
    hand = next((hand for hand in mine.hands if hand.active), mine.hands[0])
    ranked = sorted(chips, key=chips.__getitem__, reverse=True)
    free = mine.free_moves
    names = {move: move_label(t, move, free) for move in ranked}
    cards, upcard = hand_text(t, hand, faces), cards_text([hint.upcard], faces)
    return lines(
        "### " + t("Best move: {move}", move=names[ranked[0]]),
        t("{hand} against {upcard}", hand=cards, upcard=upcard),
        free_hand_note(t) if hand.free else None,
        *(f"- {names[move]}: {t.estimate(chips[move], signed=True)}" for move in ranked),
        None if mine.to_act else t("You can choose your move now, and it will be played on your turn."),
        small(t("The chips that each move wins on average, from a fresh shoe. I cannot see the hole card.")),
    )
