"""/balance, /daily, /give, /blackjack tip and the top-up."""

import discord
from discord import app_commands

from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.layout.allowances import ClaimDaily, TopUp, how_to_get_chips
from bot.chat.layout.components import confirmation
from bot.chat.layout.markup import bold, date, dots, lines, refusal_text
from bot.chat.reply import Reply
from bot.chat.slash import answered, blackjack
from bot.chat.tables.finding import no_table, tables_meant
from bot.economy.allowances import DAYS_WITHOUT_A_TOP_UP_AFTER_A_GIFT
from bot.ledger.members import Member, Party
from bot.locales import N_
from domain.amounts import parse_chips
from domain.ids import InteractionId, MemberId
from domain.refusal import Refusal

_QUESTION_SECONDS = 15 * 60


class ConfirmGift(Button, frozen=True, tag="gift"):
    receiver: MemberId
    chips: int
    asked_in: InteractionId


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
    await claim_daily(reply, ClaimDaily())


@handles(ClaimDaily)
async def claim_daily(reply: Reply, _: ClaimDaily) -> None:
    t = reply.t
    await reply.after_the_reveal()
    try:
        claim = await reply.app.economy.claim_daily(reply.member, reply.id)
    except Refusal as refusal:
        allowed = await reply.app.economy.allowances(reply.member)
        if not allowed.top_up:
            raise
        advice, buttons = how_to_get_chips(t, allowed._replace(daily=None))
        await reply.private(lines(refusal_text(t, refusal), advice), buttons=buttons)
        return
    collected = t.plural(
        "You collect **{count}** chip, and have {free}.",
        "You collect **{count}** chips, and have {free}.",
        claim.chips,
        free=claim.balance,
    )
    streak = t("Day {count} in a row.", count=claim.days_in_a_row) if claim.days_in_a_row > 1 else None
    coming = None
    if claim.next and claim.next.due:
        coming = t("The next {chips} are due {when}.", chips=claim.next.chips, when=date(claim.next.due))
    await reply.private(lines(collected, streak, coming))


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
    await offer_gift(reply, reply.party_for(member), parse_chips(amount))


async def offer_gift(reply: Reply, receiver: Party, chips: int) -> None:
    """It is asked about first if it would put off the giver's top-ups."""
    if not await reply.app.economy.try_gift(reply.party_for(reply.interaction.user), receiver, chips):
        await _give(reply, receiver, chips)
        return
    question = reply.t(
        "Give {name} **{chips}**? After a gift you get no top-up for {days} days, even if you go broke.",
        name=bold(receiver.member.name),
        chips=chips,
        days=DAYS_WITHOUT_A_TOP_UP_AFTER_A_GIFT,
    )
    await reply.private(question, buttons=confirmation(reply.t, ConfirmGift(receiver.member.user_id, chips, reply.id)))


async def present_party(reply: Reply, user_id: MemberId) -> Party:
    """A member known only by their ID."""
    if (name := (await reply.app.runtime.chat.members(reply.casino_id, [user_id])).get(user_id)) is None:
        raise Refusal("That member is not in this server, or is a bot.")
    return Party(Member(reply.casino_id, user_id, reply.app.shop.without_badges(reply.casino_id, name)), joined_at=0)


@handles(ConfirmGift)
async def _confirm_gift(reply: Reply, pressed: ConfirmGift) -> None:
    if reply.bot.channels.age_of(pressed.asked_in) > _QUESTION_SECONDS:  # its ID would soon be forgotten
        raise Refusal("That question was out of date, so nothing was done.")
    await _give(reply, await present_party(reply, pressed.receiver), pressed.chips, pressed.asked_in)


async def _give(reply: Reply, receiver: Party, chips: int, asked_in: InteractionId | None = None) -> None:
    """A gift that was asked about goes by its question's ID, so that one question gives once."""
    giver = reply.party_for(reply.interaction.user)
    with reply.counted_as_a_post():
        await reply.app.economy.give(giver, receiver, chips, asked_in or reply.id)
    reply.app.leaderboards.saw(reply.casino_id, receiver.member.user_id)
    text = reply.server_language.plural(
        "{giver} gives {receiver} {count} chip.",
        "{giver} gives {receiver} {count} chips.",
        chips,
        giver=bold(giver.member.name),
        receiver=bold(receiver.member.name),
    )
    if asked_in:
        await reply.replace(reply.t("Done."))
    await reply.public(f"🎁 {text}")


@blackjack.command(name="tip", description=N_("Tip the dealer"))
@app_commands.describe(amount=N_("How many chips"))
@answered
async def tip(reply: Reply, amount: str) -> None:
    await tip_the_dealer(reply, parse_chips(amount))


async def tip_the_dealer(reply: Reply, chips: int) -> None:
    if not tables_meant(reply):
        raise no_table()
    with reply.counted_as_a_post():
        await reply.app.economy.tip(reply.member, chips, reply.id)
    thanks = reply.server_language.plural(
        "{name} tips the dealer {count} chip. Thank you kindly!",
        "{name} tips the dealer {count} chips. Thank you kindly!",
        chips,
        name=bold(reply.member.name),
    )
    await reply.public(f"🎩 {thanks}")
