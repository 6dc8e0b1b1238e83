"""/blackjack rules."""

from bot.chat.groups import blackjack
from bot.chat.layout.rules import rules_in_full
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.chat.tables.finding import rules_here
from bot.locales import N_


@blackjack.command(name="rules", description=N_("This table's rules and house edge"))
@answered
async def show_rules(reply: Reply) -> None:
    rules = rules_here(reply)
    await reply.private(rules_in_full(reply.t, rules, await reply.app.coach.house_edge(rules)))
