"""What a player may ask at a table: their own cards, a hint, and the chart."""

from bot.chat.coach.layout import hint_text, my_cards_text, strategy_legend
from bot.chat.groups import blackjack
from bot.chat.layout.markup import lines
from bot.chat.layout.rules import rules_name
from bot.chat.reply import Attachment, Reply
from bot.chat.slash import answered
from bot.chat.tables.buttons import HintButton, MyCardsButton
from bot.chat.tables.finding import on_table, rules_here
from bot.locales import N_
from bot.tables.session import Session
from domain.refusal import Refusal
from domain.table.moves import find_part, hand_to_decide


@on_table(MyCardsButton)
async def _my_cards(reply: Reply, session: Session, _: MyCardsButton) -> None:
    round, part = find_part(session.table, reply.user_id)
    await reply.private(my_cards_text(reply.t, round.boxes[part.box], reply.bot.card_emojis.faces))


@on_table(HintButton)
async def _hint(reply: Reply, session: Session, _: HintButton) -> None:
    if not reply.settings.hints:
        raise Refusal("Hints are off in this server.")
    round, index = hand_to_decide(session.table, reply.user_id)
    affordable = await session.affordable_moves(round, index)
    chips = {move: worth for move, worth in (await reply.app.coach.hint(round, index)).items() if move in affordable}
    await reply.private(hint_text(reply.t, round, index, chips, reply.bot.card_emojis.faces))


@blackjack.command(name="strategy", description=N_("The best move for every hand at this table"))
@answered
async def strategy(reply: Reply) -> None:
    rules, t = rules_here(reply), reply.t
    chart = Attachment("strategy.png", await reply.app.coach.strategy_chart(rules))
    await reply.private(lines("### " + t("Strategy: {rules}", rules=rules_name(t, rules)), strategy_legend(t)), chart)
