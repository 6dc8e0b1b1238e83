"""/blackjack duel, and the buttons on a challenge."""

import discord
from discord import app_commands

from bot.chat import permissions, threads
from bot.chat.answering import handles
from bot.chat.reply import Reply
from bot.chat.slash import answered, blackjack
from bot.chat.tables.finding import table_here
from bot.chat.tournaments import buttons as b
from bot.chat.tournaments.commands import STAKE_HELP, on_tournament, venue
from bot.chat.tournaments.messages import tournament_messages
from bot.ledger.members import Member, check_present
from bot.locales import N_
from bot.tournaments.hosted import Hosted
from domain.amounts import parse_chips
from domain.refusal import Refusal


@blackjack.command(name="duel", description=N_("Challenge someone to six quick rounds, nearest to 21"))
@app_commands.describe(member=N_("Whom to challenge; anyone by default"), stake=STAKE_HELP)
@answered
async def duel(reply: Reply, member: discord.User | None = None, stake: str | None = None) -> None:
    if member and not reply.in_a_chat:
        check_present(reply.party_for(member))
    await challenge(reply, reply.member_for(member) if member else None, 0 if stake is None else parse_chips(stake))


async def challenge(reply: Reply, rival: Member | None, stake: int) -> None:
    permissions.require_table_allowed(reply)
    permissions.require_may_speak(reply)
    if table_here(reply) and threads.obstacle(reply):
        raise Refusal("A table is open here and I cannot start a thread, so a duel has nowhere to play.")
    challenger = reply.party_for(reply.interaction.user)
    opening = reply.app.tournaments.challenge(reply.id, venue(reply), challenger, rival, stake)
    await tournament_messages(reply.bot).open(reply, opening)


@on_tournament(b.AcceptButton)
async def _accept(reply: Reply, hosted: Hosted, _: b.AcceptButton) -> None:
    await reply.app.tournaments.accept(reply.id, hosted, reply.party_for(reply.interaction.user))


@on_tournament(b.DeclineButton)
async def _decline(reply: Reply, hosted: Hosted, _: b.DeclineButton) -> None:
    await reply.app.tournaments.decline(reply.id, hosted, reply.user_id)


@handles(b.RematchButton)
async def _rematch(reply: Reply, pressed: b.RematchButton) -> None:
    """If both press it, the second accepts the first's challenge."""
    if reply.user_id not in (pressed.first, pressed.second):
        raise Refusal("This challenge is for someone else. Make your own with /blackjack duel.")
    rival, tournaments = pressed.second if reply.user_id == pressed.first else pressed.first, reply.app.tournaments
    theirs = tournaments.challenge_from(reply.casino_id, rival, reply.user_id)
    if theirs and theirs.tournament.plan.stake == pressed.stake:
        await tournaments.accept(reply.id, theirs, reply.party_for(reply.interaction.user))
        await reply.acknowledge()
    else:
        await challenge(reply, Member(reply.casino_id, rival, reply.t("Your rival")), pressed.stake)
