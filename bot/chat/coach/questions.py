"""Hands and decisions in words: asking one, explaining its answer, and noting a mistake at a table."""

from collections.abc import Callable, Sequence
from math import ceil

from discord import ButtonStyle

from bot.chat.buttons import Button
from bot.chat.layout.components import Component, button, row
from bot.chat.layout.hands import MOVES, Faces, cards_text, move_label, total_text
from bot.chat.layout.markup import dots, lines, small
from bot.chat.layout.rules import rules_summary
from bot.locales import N_, Language
from domain.coach.questions import Question, Reason, why
from domain.coach.strategy import column_of
from domain.coach.verdicts import Decision, Habit, Situation
from domain.game.cards import Total
from domain.game.hand import Move, moves_in_rules
from domain.game.rules import Rules

# `best` and `rival` are what two moves win on average. `most` and `played_on` are the same without their signs.
_REASONS = {
    Reason.CUT_THE_LOSS: N_("At best this hand loses {played_on} on average, and surrender costs only {half}."),
    Reason.LOSES_LESS_THAN_HALF: N_("Surrender costs {half} every time, and playing on loses only {most} on average."),
    Reason.TOO_GOOD_TO_SURRENDER: N_("Surrender throws away {half} on a hand that wins {most} on average."),
    Reason.FREE_DOUBLE: N_("The house pays for this double, which lifts the hand from {rival} to {best}."),
    Reason.FREE_SPLIT: N_("The house pays for the second hand, which lifts the pair from {rival} to {best}."),
    Reason.BETTER_AS_TWO: N_("Two fresh hands average {best} together, and {rival_move} on this {hand} only {rival}."),
    Reason.BETTER_AS_ONE: N_("{best_move} on this {hand} averages {best}, and two fresh hands only {rival} together."),
    Reason.WINS_WITH_ONE_CARD: N_(
        "With just one more card this hand wins {each} on average, so it pays to stake twice as much."
    ),
    Reason.WORTH_PAYING_ON_A_FREE_HAND: N_(
        "This hand wins so often with one more card that adding your own chips lifts it from {rival} to {best}."
    ),
    Reason.LOSES_WITH_ONE_CARD: N_(
        "With exactly one more card this hand loses {each} on average, and doubling loses that twice."
    ),
    Reason.ONE_CARD_IS_TOO_LIMITING: N_(
        "Doubling ties you to exactly one more card, so even twice the stake averages {rival}, against {best}."
    ),
    Reason.LET_THE_DEALER_BUST: N_(
        "A card would bust you {risk} of the time, and the dealer busts often enough for standing to win {wins}."
    ),
    Reason.TOO_LIKELY_TO_BUST: N_("A card would bust you {risk} of the time, and improve your hand only {improves}."),
    Reason.HARD_TO_IMPROVE: N_(
        "Standing wins {wins} of the time, and only {improves} of cards would raise your total."
    ),
    Reason.CANNOT_BUST: N_("No card can bust you, and standing on {hand} wins only {wins} of the time."),
    Reason.WORTH_THE_RISK: N_(
        "Standing wins only {wins} of the time, so a card is worth the {risk} risk of going bust."
    ),
}
_A_ROW = 3  # more would wrap on a phone


def question_text(t: Language, question: Question, faces: Faces) -> str:
    hand = f"{cards_text(question.cards, faces)} {total_text(t, question.total)}"
    return lines(
        "# " + t("Dealer: {hand}", hand=cards_text([question.upcard], faces)),
        "# " + t("You: {hand}", hand=hand),
        free_hand_note(t) if question.cell.free else None,
    )


def rules_text(t: Language, rules: Rules) -> str:
    """The rules that bear on the best move, beyond what the buttons of a hand show."""
    points = [rules_summary(t, rules)]
    if rules.max_split_hands > 1:
        points.append(t("split to {most} hands", most=rules.max_split_hands))
        if rules.double_on != "none":
            points.append(t("double after a split") if rules.double_after_split else t("no doubling after a split"))
        if rules.hit_split_aces:
            points.append(t("split aces may hit"))
        if rules.resplit_aces and rules.max_split_hands > 2:
            points.append(t("aces split again"))
    return small(dots(*points))


def free_hand_note(t: Language) -> str:
    return "🎁 " + t("This is a free hand: the house staked it, so only a win counts.")


def move_rows(
    t: Language, rules: Rules, question: Question, press: Callable[[Move], Button], others: Sequence[Component] = ()
) -> list[Component]:
    """Each of the rules' moves keeps its place from hand to hand, whether or not it is allowed."""
    buttons = [
        button(move_label(t, move, question.free_moves), press(move), ButtonStyle.primary, on=move in question.chips)
        for move in moves_in_rules(rules)
    ]
    buttons += others
    return [row(buttons[first : first + _A_ROW]) for first in range(0, len(buttons), _A_ROW)]


def answer_text(t: Language, question: Question, made: Move, mark: str, faces: Faces) -> str:
    """The verdict, the hand that it was about, and why."""
    best = t(MOVES[question.ranked[0]])
    if cost := question.cost(made):
        verdict = t("**{best}** was best. {made} gives up **{chips}**.", best=best, made=t(MOVES[made]), chips=cost)
    else:
        verdict = t("**{move}** is right.", move=t(MOVES[made]))
    hand, upcard = cards_text(question.cards, faces), cards_text([question.upcard], faces)
    return lines(
        f"{mark} {t('{hand} against {upcard}', hand=hand, upcard=upcard)}",
        verdict,
        reason_text(t, question, made),
    )


def figures_text(t: Language, question: Question) -> str:
    return small(dots(*(f"{t(MOVES[move])} {t.signed(question.chips[move])}" for move in question.ranked)))


def reason_text(t: Language, question: Question, made: Move) -> str:
    reason, best, rival = why(question, made)
    chips = question.chips
    return t(
        _REASONS[reason],
        hand=total_text(t, question.total),
        best_move=t(MOVES[best]),
        rival_move=t(MOVES[rival]),
        best=t.signed(chips[best]),
        rival=t.signed(chips[rival]),
        most=abs(chips[best]),
        half=-chips.get(Move.SURRENDER, 0),
        played_on=-chips[rival],
        each=ceil(abs(chips.get(Move.DOUBLE, 0)) / 2),
        risk=t.percent(question.bust_risk, 0),
        improves=t.percent(question.improves, 0),
        wins=t.percent(question.stand_wins, 0),
    )


def note_text(t: Language, decision: Decision) -> str:
    """For a decision that was not the best."""
    habit, chips = decision.habit, t.estimate(decision.cost)
    if decision.mistake:
        return "💡 " + t("{mistake} costs {chips} on average", mistake=habit_text(t, habit), chips=chips)
    return "📖 " + t(
        "{made} follows the chart, so it is no mistake. Your exact cards make {best} better by {chips}.",
        made=t(MOVES[habit.made]),
        best=t(MOVES[habit.best]),
        chips=chips,
    )


def habit_text(t: Language, habit: Habit) -> str:
    return t(
        "{made} instead of {best} ({situation})",
        made=t(MOVES[habit.made]),
        best=t(MOVES[habit.best]),
        situation=_situation(t, habit.situation),
    )


def _situation(t: Language, situation: Situation | None) -> str:
    if situation is None:
        return t("against an ace")
    if situation.pair:
        hand = ",".join([column_of(situation.pair)] * 2)
    else:
        hand = total_text(t, Total(situation.points, situation.soft))
    against = t("{hand} against {upcard}", hand=hand, upcard=column_of(situation.upcard))
    return dots(against, t("free hand") if situation.free else None)
