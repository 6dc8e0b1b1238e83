"""A decision at a table, in words."""

from bot.chat.layout.hands import MOVES, total_text
from bot.chat.layout.markup import dots
from bot.locales import Language
from domain.coach.strategy import column_of
from domain.coach.verdicts import Decision, Habit, Situation
from domain.game.cards import Total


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
