"""/blackjack practice and /blackjack strategy."""

from discord import app_commands

from bot.chat.answering import handles
from bot.chat.coach.buttons import OpenPractice, OpenStrategy, PracticeAnswer, ShowProgress
from bot.chat.coach.questions import answer_text, figures_text, move_rows, question_text, rules_text
from bot.chat.layout.components import Attachment, Component, button
from bot.chat.layout.hands import MOVES
from bot.chat.layout.markup import dots, lines, small
from bot.chat.layout.rules import rules_name
from bot.chat.reply import Reply
from bot.chat.slash import RULES_CHOICES, answered, blackjack
from bot.chat.tables.finding import rules_here
from bot.coach.practice import Turn
from bot.locales import N_, Language
from domain.casino_settings import HOUSE_RULES
from domain.coach.practice import Level
from domain.coach.questions import BET
from domain.game.hand import has_free_hands
from domain.game.rules import Rules

_RUN_WORTH_SHOWING = 3


@blackjack.command(name="practice", description=N_("Learn the best moves on endless hands, with no chips at stake"))
@app_commands.describe(rules=N_("Which game to practise; this server's own rules by default"))
@app_commands.choices(rules=RULES_CHOICES)
@answered
async def practice(reply: Reply, rules: str = HOUSE_RULES) -> None:
    await _open(reply, rules)


@handles(OpenPractice)
async def open_practice(reply: Reply, _: OpenPractice) -> None:
    await _open(reply, HOUSE_RULES)


async def _open(reply: Reply, rules: str) -> None:
    turn = await reply.app.practice.open(reply.member, reply.settings.rules_named(rules))
    text, buttons = _screen(reply, rules, turn)
    await reply.private(text, buttons=buttons)


@handles(PracticeAnswer)
async def _answer(reply: Reply, press: PracticeAnswer) -> None:
    rules = reply.settings.rules_named(press.rules)
    turn = await reply.app.practice.answer(reply.member, rules, press.number, press.move)
    await reply.replace(*_screen(reply, press.rules, turn))


def _screen(reply: Reply, name: str, turn: Turn) -> tuple[str, list[Component]]:
    """The last answer stands above the next hand, so that a hand takes one tap."""
    t, faces, rules = reply.t, reply.bot.card_emojis.faces, reply.settings.rules_named(name)
    if turn.last_answer:
        question, made = turn.last_answer
        mark = "❌" if question.cost(made) else "✅"
        top = lines(answer_text(t, question, made, mark, faces), figures_text(t, question))
    else:
        top = t(
            "Choose the best move. No chips are at stake: figures are averages for a bet of {bet}. "
            "Hands that you miss, here or at a table, come back until you know them.",
            bet=BET,
        )
        top = lines(top, rules_text(t, rules))
    status = dots(
        t("Practice"),
        rules_name(t, rules),
        "🔥 " + t("{count} in a row", count=turn.run) if turn.run >= _RUN_WORTH_SHOWING else None,
        t("{count} to review", count=turn.to_review) if turn.to_review else None,
    )
    progress = button(t("Progress"), ShowProgress(name, free_hand=0))
    return (
        f"{top}\n\n{lines(small(status), question_text(t, turn.question, faces))}",
        move_rows(t, rules, turn.question, lambda move: PracticeAnswer(name, turn.number, move), [progress]),
    )


@handles(ShowProgress)
async def _show_progress(reply: Reply, press: ShowProgress) -> None:
    t, rules, free_hand = reply.t, reply.settings.rules_named(press.rules), bool(press.free_hand)
    progress = await reply.app.practice.progress(reply.member, rules, free_hand)
    cells = progress.cells
    counts = dots(
        "🟩 " + t("{count} known", count=cells[Level.KNOWN]),
        "🟨 " + t("{count} on the way", count=cells[Level.SHAKY] + cells[Level.LEARNT]),
        "🟥 " + t("{count} missed", count=cells[Level.MISSED]),
        "⬛ " + t("{count} not met", count=cells[None]),
    )
    title = t("Your chart: {rules}", rules=_chart_title(t, rules, free_hand))
    answered = t.plural("{count} hand practised", "{count} hands practised", progress.answered)
    other = [button(t("Free hand's chart"), ShowProgress(press.rules, free_hand=1))]
    await reply.private(
        lines(f"### {title}", counts, small(answered), _how_to_read(t)),
        Attachment("progress.png", progress.picture, f"{title}. {counts}"),
        other if progress.has_free_hands and not free_hand else [],
    )


@blackjack.command(name="strategy", description=N_("The best move for every hand at this table"))
@answered
async def strategy(reply: Reply) -> None:
    await show_chart(reply, OpenStrategy())


@handles(OpenStrategy)
async def show_chart(reply: Reply, press: OpenStrategy) -> None:
    t, rules, free_hand = reply.t, rules_here(reply), bool(press.free_hand)
    picture = await reply.app.coach.strategy_chart(reply.member, rules, free_hand)
    title = t("Strategy: {rules}", rules=_chart_title(t, rules, free_hand))
    other = [button(t("Free hand's chart"), OpenStrategy(1))] if has_free_hands(rules) and not free_hand else []
    await reply.private(lines(f"### {title}", _how_to_read(t)), Attachment("strategy.png", picture, title), other)


def _chart_title(t: Language, rules: Rules, free_hand: bool) -> str:
    return dots(rules_name(t, rules), t("free hand") if free_hand else None)


def _how_to_read(t: Language) -> str:
    return lines(
        t("Your hand is on the left, the dealer's card on top. Hard totals come first, then soft hands, then pairs."),
        dots(*(f"**{key}** {t(MOVES[move])}" for key, move in zip("HSDPR", MOVES, strict=False))),
        small(t("A small letter is the move to make when the first is not allowed.")),
    )
