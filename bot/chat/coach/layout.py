"""What the coach says: hints, reviewed rounds, and a member's statistics."""

from collections import deque
from collections.abc import Mapping, Sequence

from bot.chat.layout.hands import MOVES, Faces, cards_text, hand_text, total_text
from bot.chat.layout.markup import bold, countdown, dots, lines, small
from bot.chat.layout.rules import rules_name
from bot.coach.record import Record
from bot.locales import Language
from domain.coach.verdicts import Decision, Habit, Played, Situation, Summary
from domain.game.box import Box
from domain.game.cards import Total
from domain.game.hand import Move
from domain.game.round import Round
from domain.game.settlement import settle
from domain.table.round_view import dealer_view, hand_view, settled_hands

_MISTAKES_SHOWN = 3


def my_cards_text(t: Language, box: Box, faces: Faces) -> str:
    return lines(*(hand_text(t, hand_view(hand), faces) for hand in box.hands))


def hint_text(t: Language, round: Round, index: int, chips: Mapping[Move, float], faces: Faces) -> str:
    box = round.boxes[index]
    hand = hand_text(t, hand_view(box.hands[box.active or 0]), faces)
    ranked = sorted(chips, key=chips.__getitem__, reverse=True)
    return lines(
        "### " + t("Best move: {move}", move=t(MOVES[ranked[0]])),
        t("{hand} against {upcard}", hand=hand, upcard=cards_text(round.dealer[:1], faces)),
        *(f"- {t(MOVES[move])}: {t.estimate(chips[move], signed=True)}" for move in ranked),
        small(t("The chips that each move wins on average, from a fresh shoe. I cannot see the hole card.")),
    )


def strategy_legend(t: Language) -> str:
    return lines(
        t("Your hand is on the left, the dealer's card on top. Hard totals come first, then soft hands, then pairs."),
        dots(*(f"**{key}** {t(MOVES[move])}" for key, move in zip("HSDPR", MOVES, strict=False))),
        small(t("A small letter is the move to make when the first is not allowed.")),
    )


def _situation(t: Language, situation: Situation | None) -> str:
    if situation is None:
        return t("against an ace")
    if situation.pair:
        hand = ",".join([_rank(situation.pair)] * 2)
    else:
        hand = total_text(t, Total(situation.points, situation.soft))
    return t("{hand} against {upcard}", hand=hand, upcard=_rank(situation.upcard))


def _rank(value: int) -> str:
    return "A" if value == 1 else str(value)


def _habit(t: Language, habit: Habit) -> str:
    return t(
        "{made} instead of {best} ({situation})",
        made=t(MOVES[habit.made]),
        best=t(MOVES[habit.best]),
        situation=_situation(t, habit.situation),
    )


def round_text(t: Language, played: Played, decisions: Sequence[Decision]) -> str:
    round = deque(played.record.steps(played.rules), maxlen=1).pop()
    box, result = round.boxes[played.box], settle(round)[played.box]
    mistakes = sorted((decision for decision in decisions if decision.cost), key=lambda decision: -decision.cost)
    return lines(
        dots(
            f"**{t.signed(played.record.nets[played.box])}**",
            t("bet {chips}", chips=box.bet),
            t("insurance {chips}", chips=t.signed(result.insurance_net)) if box.insurance else None,
            rules_name(t, played.rules),
            countdown(played.at),
        ),
        *(t("You: {hand}", hand=hand_text(t, hand, {})) for hand in settled_hands(box, result)),
        t("Dealer: {hand}", hand=hand_text(t, dealer_view(round), {}, final=True)),
        *(
            "💡 "
            + t("{mistake} costs {chips} on average", mistake=_habit(t, mistake.habit), chips=t.estimate(mistake.cost))
            for mistake in mistakes[:_MISTAKES_SHOWN]
        ),
    )


def stats_text(t: Language, name: str, record: Record, form: Summary) -> str:
    tally = record.tally
    if tally.streak > 0:
        streak = t.plural("{count} round won", "{count} rounds won", tally.streak)
    else:
        streak = t.plural("{count} round lost", "{count} rounds lost", -tally.streak) if tally.streak else "–"
    return lines(
        "### " + t("Statistics of {name}", name=bold(name)),
        t("Hands: **{hands}** · won {wins} · pushed {pushes} · lost {losses}", **tally._asdict()),
        t(
            "Win rate: **{rate}** · naturals: {naturals}",
            rate=t.percent(tally.wins / tally.hands),
            naturals=tally.naturals,
        ),
        t("Net: **{net}** · biggest win: {biggest}", net=t.signed(tally.net), biggest=tally.biggest_win),
        t(
            "Streak: {now} · longest winning {best} · longest losing {worst}",
            now=streak,
            best=tally.best_streak,
            worst=tally.worst_streak,
        ),
        t("Tournaments won: {nights}", nights=tally.nights) if tally.nights else None,
        "### " + t.plural("The last round", "The last {count} rounds", form.rounds),
        _form(t, form),
        small(t("The chart shows the bankroll; its times are UTC.")),
    )


def _form(t: Language, form: Summary) -> str:
    right = form.decisions - form.mistakes
    accuracy = t.percent(right / form.decisions if form.decisions else 1)
    habit = form.habit and t.plural(
        "Costliest habit: {habit}, {count} time, expected cost {chips}",
        "Costliest habit: {habit}, {count} times, expected cost {chips}",
        form.habit_times,
        habit=_habit(t, form.habit),
        chips=t.estimate(form.habit_cost),
    )
    return lines(
        t(
            "Accuracy: **{accuracy}** ({right} of {decisions})",
            accuracy=accuracy,
            right=right,
            decisions=form.decisions,
        ),
        habit or None,
        t(
            "Net {net} = luck {luck}, house edge {edge}, mistakes {mistakes}",
            net=f"**{t.signed(form.net)}**",
            luck=t.signed(round(form.luck)),
            edge=t.signed(-round(form.edge_cost)),
            mistakes=t.signed(-round(form.mistakes_cost)),
        ),
    )
