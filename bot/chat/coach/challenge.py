"""/blackjack challenge."""

from discord import ButtonStyle

from bot.chat.answering import handles
from bot.chat.coach.buttons import ChallengeAnswer, ExplainChallenge, OpenChallenge, OpenPractice, ShareChallenge
from bot.chat.coach.questions import answer_text, move_rows, question_text, rules_text
from bot.chat.layout.components import Component, button
from bot.chat.layout.markup import countdown, dots, lines, small
from bot.chat.reply import Reply
from bot.chat.slash import answered, blackjack
from bot.coach.challenge import ChallengeResult
from bot.locales import N_, Language
from bot.runtime.days import Calendar
from domain.coach.challenge import FULL_MARKS, QUESTIONS, Attempt, Grade, grade
from domain.coach.questions import BET

_SQUARES = {Grade.BEST: "🟩", Grade.NEAR: "🟨", Grade.WRONG: "🟥"}
_EXPLAINED_A_PAGE = 5

Screen = tuple[str, list[Component]]


@blackjack.command(name="challenge", description=N_("Today's ten decisions, the same for the whole server"))
@answered
async def challenge(reply: Reply) -> None:
    await open_challenge(reply, OpenChallenge())


@handles(OpenChallenge)
async def open_challenge(reply: Reply, _: OpenChallenge) -> None:
    text, buttons = await _screen(reply, await reply.app.challenge.open(reply.member, reply.settings.rules))
    await reply.private(text, buttons=buttons)


@handles(ChallengeAnswer)
async def _answer(reply: Reply, press: ChallengeAnswer) -> None:
    standing = await reply.app.challenge.answer(reply.member, press.day, press.number, press.move)
    await reply.replace(*await _screen(reply, standing))


@handles(ExplainChallenge)
async def _explain(reply: Reply, press: ExplainChallenge) -> None:
    result = await reply.app.challenge.result(reply.member, press.day)
    explained = 0 < press.page <= QUESTIONS // _EXPLAINED_A_PAGE
    await reply.replace(*(_explanations(reply, result, press.page) if explained else await _screen(reply, result)))


async def _screen(reply: Reply, standing: Attempt | ChallengeResult) -> Screen:
    calendar = await reply.app.casinos.calendar(reply.casino_id)
    return (
        _next_question(reply, standing, calendar)
        if isinstance(standing, Attempt)
        else _result(reply.t, standing, calendar)
    )


def _next_question(reply: Reply, attempt: Attempt, calendar: Calendar) -> Screen:
    """Nothing here tells how the answers so far went."""
    t, (day, rules), number = reply.t, (attempt.challenge.day, attempt.challenge.rules), len(attempt.moves)
    question = attempt.challenge.questions[number]
    intro = t(
        "Choose the best move, ten times, from easy to close. You have one try, and no clock. "
        "No cards are drawn and no chips are at stake, so luck plays no part."
    )
    text = lines(
        f"**{title_text(t, attempt, calendar)}**",
        None if number else intro,
        f"{'●' * (number + 1)}{'○' * (QUESTIONS - number - 1)} {number + 1}/{QUESTIONS}",
        question_text(t, question, reply.bot.card_emojis.faces),
        rules_text(t, rules),
    )
    return text, move_rows(t, rules, question, lambda move: ChallengeAnswer(day, number, move))


def _result(t: Language, result: ChallengeResult, calendar: Calendar) -> Screen:
    attempt, day, opens = result.attempt, result.attempt.challenge.day, result.next_challenge
    scoring = t(
        "In all, your ten moves gave up {chips} expected chips, at {bet} a hand. Each is a point off {most}, down "
        "to 0.",
        chips=attempt.given_up,
        bet=BET,
        most=FULL_MARKS,
    )
    place = t("Place {place} of {count} so far", place=result.place, count=result.finishers)
    text = lines(
        f"**{title_text(t, attempt, calendar)}**",
        score_text(t, result),
        scoring if attempt.given_up else "🏆 " + t("Perfect: the best move every time."),
        small(
            dots(place, t("longest streak {days}", days=result.streak.longest)),
            "`/leaderboard by:challenge`",
            t("The next opens {when}.", when=countdown(opens.timestamp())) if opens and not result.on_break else "",
        ),
    )
    buttons = [
        button(t("Explain"), ExplainChallenge(day, 1), ButtonStyle.primary),
        button(t("Share"), ShareChallenge(day)),
    ]
    if not result.on_break:
        buttons.append(
            button(t("Practice"), OpenPractice()) if opens else button(t("Today's challenge"), OpenChallenge())
        )
    return text, buttons


def _explanations(reply: Reply, result: ChallengeResult, page: int) -> Screen:
    t, day, first = reply.t, result.attempt.challenge.day, (page - 1) * _EXPLAINED_A_PAGE
    answers = list(enumerate(result.attempt.answers, start=1))[first : first + _EXPLAINED_A_PAGE]
    text = "\n\n".join(
        answer_text(t, question, made, f"{_SQUARES[grade(question, made)]} **{number}**", reply.bot.card_emojis.faces)
        for number, (question, made) in answers
    )
    more = first + _EXPLAINED_A_PAGE < QUESTIONS
    onward = button(t("Next"), ExplainChallenge(day, page + 1), ButtonStyle.primary)
    back = button(t("Previous"), ExplainChallenge(day, page - 1))
    return text, [back, onward if more else button(t("My result"), ExplainChallenge(day, page + 1))]


def title_text(t: Language, attempt: Attempt, calendar: Calendar) -> str:
    return t("Daily challenge, {date}", date=calendar.date_of(attempt.challenge.day).isoformat())


def score_text(t: Language, result: ChallengeResult) -> str:
    """The squares, points and streak, which give away neither a hand nor a move."""
    grades = result.attempt.grades
    return lines(
        "### " + "".join(_SQUARES[one] for one in grades),
        dots(
            t("**{points}** points", points=result.attempt.points),
            t("{right} of {count} right", right=grades.count(Grade.BEST), count=QUESTIONS),
            "🔥 " + t("{days}-day streak", days=result.streak.days),
        ),
    )
