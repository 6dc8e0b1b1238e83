"""/balance, /daily, /give, /blackjack tip and the top-up."""

import discord
from discord import app_commands

from bot.chat.groups import blackjack
from bot.chat.layout.allowances import TopUp, how_to_get_chips
from bot.chat.layout.markup import bold, date, dots, lines, refusal_text
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.chat.tables.finding import require_table
from bot.economy.allowances import Party
from bot.locales import N_
from bot.runtime.days import next_midnight
from domain.amounts import parse_chips
from domain.refusal import Refusal


@app_commands.command(description=N_("How many chips you have"))
@app_commands.describe(member=N_("Whose to show; yours by default"))
@answered
async def balance(reply: Reply, member: discord.User | None = None) -> None:
    who, t = reply.member_for(member or reply.interaction.user), reply.t
    allowed = await reply.app.economy.allowances(who)
    free, staked = allowed.chips
    summary = dots(
        t.plural("**{count}** chip free to bet", "**{count}** chips free to bet", free),
        t("{chips} on the tables", chips=staked) if staked else None,
        bold(who.name) if member else None,
    )
    advice, buttons = how_to_get_chips(t, allowed) if allowed.broke and who.user_id == reply.user_id else ("", [])
    await reply.private(lines(summary, advice), buttons=buttons)


@app_commands.command(description=N_("Collect today's free chips"))
@answered
async def daily(reply: Reply) -> None:
    try:
        amount, free = await reply.app.economy.claim_daily(reply.member, reply.id)
    except Refusal as refusal:
        allowed = await reply.app.economy.allowances(reply.member)
        if not allowed.top_up:
            raise
        advice, buttons = how_to_get_chips(reply.t, allowed._replace(daily=None))
        await reply.private(lines(refusal_text(reply.t, refusal), advice), buttons=buttons)
        return
    text = reply.t.plural(
        "You collect **{count}** chip, and have {free}. The next are due {when}.",
        "You collect **{count}** chips, and have {free}. The next are due {when}.",
        amount,
        free=free,
        when=date(next_midnight(reply.app.clock.now())),
    )
    await reply.private(text)


@handles(TopUp)
async def top_up(reply: Reply, _: TopUp) -> None:
    amount, free = await reply.app.economy.top_up(reply.member, reply.id)
    await reply.replace(
        reply.t("You take a top-up of **{chips}**, and have {free}. Good luck!", chips=amount, free=free)
    )


@app_commands.command(description=N_("Give chips to another member, where the server allows it"))
@app_commands.describe(member=N_("Who gets them"), amount=N_("How many chips"))
@answered
async def give(reply: Reply, member: discord.User, amount: str) -> None:
    giver, receiver, chips = _party(reply, reply.interaction.user), _party(reply, member), parse_chips(amount)
    await reply.app.economy.give(giver, receiver, chips, reply.id)
    reply.bot.roster.saw(reply.casino_id, receiver.member.user_id)
    text = reply.server_language.plural(
        "{giver} gives {receiver} {count} chip.",
        "{giver} gives {receiver} {count} chips.",
        chips,
        giver=bold(giver.member.name),
        receiver=bold(receiver.member.name),
    )
    await reply.public(f"🎁 {text}")


def _party(reply: Reply, user: discord.User | discord.Member) -> Party:
    """Discord hands over a plain user for someone who is not in the server, and no date for a guest."""
    joined = user.joined_at if isinstance(user, discord.Member) else None
    return Party(reply.member_for(user), joined.timestamp() if joined else None)


@blackjack.command(name="tip", description=N_("Tip the dealer"))
@app_commands.describe(amount=N_("How many chips"))
@answered
async def tip(reply: Reply, amount: str) -> None:
    chips = parse_chips(amount)
    require_table(reply)
    await reply.app.economy.tip(reply.member, chips, reply.id)
    thanks = reply.server_language.plural(
        "{name} tips the dealer {count} chip. Thank you kindly!",
        "{name} tips the dealer {count} chips. Thank you kindly!",
        chips,
        name=bold(reply.member.name),
    )
    await reply.public(f"🎩 {thanks}")
