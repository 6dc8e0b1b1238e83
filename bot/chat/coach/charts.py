"""/blackjack strategy."""

from bot.chat.coach.buttons import FreeHandChart
from bot.chat.groups import blackjack
from bot.chat.layout.components import button
from bot.chat.layout.hands import MOVES
from bot.chat.layout.markup import dots, lines, small
from bot.chat.layout.rules import rules_name
from bot.chat.reply import Attachment, Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.chat.tables.finding import rules_here
from bot.locales import N_, Language
from domain.game.hand import has_free_hands
from domain.game.rules import Rules


@blackjack.command(name="strategy", description=N_("The best move for every hand at this table"))
@answered
async def strategy(reply: Reply) -> None:
    await _show_chart(reply, free_hand=False)


@handles(FreeHandChart)
async def _show_free_hand_chart(reply: Reply, _: FreeHandChart) -> None:
    await _show_chart(reply, free_hand=True)


async def _show_chart(reply: Reply, *, free_hand: bool) -> None:
    t, rules = reply.t, rules_here(reply)
    picture = await reply.app.coach.strategy_chart(reply.casino_id, rules, free_hand)
    title = t("Strategy: {rules}", rules=chart_title(t, rules, free_hand))
    other = [button(t("Free hand's chart"), FreeHandChart())] if has_free_hands(rules) and not free_hand else []
    await reply.private(lines(f"### {title}", how_to_read(t)), Attachment("strategy.png", picture, title), other)


def chart_title(t: Language, rules: Rules, free_hand: bool) -> str:
    return dots(rules_name(t, rules), t("free hand") if free_hand else None)


def how_to_read(t: Language) -> str:
    return lines(
        t("Your hand is on the left, the dealer's card on top. Hard totals come first, then soft hands, then pairs."),
        dots(*(f"**{key}** {t(MOVES[move])}" for key, move in zip("HSDPR", MOVES, strict=False))),
        small(t("A small letter is the move to make when the first is not allowed.")),
    )
