"""/blackjack night, and its lobby's buttons."""

from discord import app_commands

from bot.chat.groups import blackjack
from bot.chat.reply import Reply
from bot.chat.slash import PACE_CHOICES, PACE_HELP, RULES_CHOICES, RULES_HELP, answered, choices
from bot.chat.tables.buttons import JoinButton, StartButton
from bot.chat.tables.finding import on_table
from bot.chat.tables.opening import open_here
from bot.locales import N_
from bot.tables.session import Session
from domain.amounts import parse_chips
from domain.game.round import Pace
from domain.table import heat
from domain.table.commands import Start
from domain.table.state import Heat


@blackjack.command(name="night", description=N_("Hold a tournament, with chips of its own"))
@app_commands.describe(
    rounds=N_("How many rounds; 10 by default"),
    chips=N_("Each player's starting stack; 10,000 by default"),
    rules=RULES_HELP,
    pace=PACE_HELP,
)
@app_commands.choices(rules=RULES_CHOICES, pace=choices(PACE_CHOICES))
@answered
async def open_night(
    reply: Reply,
    rounds: app_commands.Range[int, 1, heat.MOST_ROUNDS] = heat.ROUNDS,
    chips: str | None = None,
    rules: str | None = None,
    pace: str = Pace.TURNS.value,
) -> None:
    stack = heat.CHIPS if chips is None else parse_chips(chips)
    await open_here(reply, reply.settings.night_terms(stack, rules, Pace(pace)), Heat(rounds, stack))


@on_table(JoinButton)
async def _join(reply: Reply, session: Session, _: JoinButton) -> None:
    await session.play(await reply.app.tables.make_join(reply.member), reply.id)


@on_table(StartButton)
async def _start(reply: Reply, session: Session, _: StartButton) -> None:
    await session.play(Start(reply.user_id), reply.id)
