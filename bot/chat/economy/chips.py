"""/balance, /daily, /give and /blackjack tip."""

import discord
from discord import app_commands

from bot.chat.groups import blackjack
from bot.chat.layout.broke import how_to_get_chips
from bot.chat.layout.markup import bold, date, dots, lines
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.chat.tables.finding import require_table
from bot.locales import N_
from bot.runtime.days import next_midnight
from domain.amounts import parse_chips


@app_commands.command(description=N_("How many chips you have"))
@app_commands.describe(member=N_("Whose to show; yours by default"))
@answered
async def balance(reply: Reply, member: discord.User | None = None) -> None:
    who, t = reply.member_for(member or reply.interaction.user), reply.t
    free, staked = await reply.app.economy.chips(who)
    # The balance comes before the name, which may hold digits, because scripts take the first number.
    summary = dots(
        t.plural("**{count}** chip free to bet", "**{count}** chips free to bet", free),
        t("{chips} on the tables", chips=staked) if staked else None,
        bold(who.name) if member else None,
    )
    broke = member is None and free + staked < reply.settings.min_bet
    await reply.private(lines(summary, how_to_get_chips(t, reply.settings) if broke else None))


@app_commands.command(description=N_("Collect today's free chips"))
@answered
async def daily(reply: Reply) -> None:
    amount, free = await reply.app.economy.claim_daily(reply.member, reply.id)
    text = reply.t.plural(
        "You collect **{count}** chip, and have {free}. The next are due {when}.",
        "You collect **{count}** chips, and have {free}. The next are due {when}.",
        amount,
        free=free,
        when=date(next_midnight(reply.app.clock.now())),
    )
    await reply.private(text)


@app_commands.command(description=N_("Give chips to another member, where the server allows it"))
@app_commands.describe(member=N_("Who gets them"), amount=N_("How many chips"))
@answered
async def give(reply: Reply, member: discord.User, amount: str) -> None:
    giver, receiver, chips = reply.member, reply.member_for(member), parse_chips(amount)
    await reply.app.economy.give(giver, receiver, chips, reply.id)
    text = reply.server_language.plural(
        "{giver} gives {receiver} {count} chip.",
        "{giver} gives {receiver} {count} chips.",
        chips,
        giver=bold(giver.name),
        receiver=bold(receiver.name),
    )
    await reply.public(f"🎁 {text}")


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
