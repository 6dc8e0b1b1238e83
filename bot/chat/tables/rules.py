"""/blackjack rules, and the menu's Rules button."""

from bot.chat.groups import blackjack
from bot.chat.layout.markup import lines
from bot.chat.layout.rules import rules_in_full, side_bets_in_full
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.chat.tables.buttons import RulesButton
from bot.chat.tables.finding import own_table, table_of
from bot.locales import N_
from domain.table.state import Terms


@blackjack.command(name="rules", description=N_("This table's rules and house edge"))
@answered
async def show_rules(reply: Reply) -> None:
    session = own_table(reply)
    await _explain(reply, session.terms if session else reply.settings.table_terms())


@handles(RulesButton)
async def _rules(reply: Reply, button: RulesButton) -> None:
    await _explain(reply, table_of(reply, button).terms)


async def _explain(reply: Reply, terms: Terms) -> None:
    coach, t = reply.app.coach, reply.t
    edge = await coach.house_edge(reply.casino_id, terms.rules)
    side_bets = await coach.side_bet_edges(reply.casino_id, terms.rules) if terms.side_bets else {}
    await reply.private(lines(rules_in_full(t, terms.rules, edge), side_bets_in_full(t, side_bets)))
