"""/blackjack solo: a table that only its player sees."""

from discord import app_commands

from bot.chat import permissions
from bot.chat.buttons import Button
from bot.chat.groups import blackjack
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import RULES_CHOICES, RULES_HELP, answered
from bot.chat.tables.messages import table_messages
from bot.locales import N_
from bot.tables.changes import Place
from domain.amounts import Share, parse_amount
from domain.ids import TableId


class SoloButton(Button, frozen=True, tag="solo"):
    pass


@blackjack.command(name="solo", description=N_("Play at a table of your own, which only you can see"))
@app_commands.describe(amount=N_("500, 2.5k, half or all"), rules=RULES_HELP)
@app_commands.choices(rules=RULES_CHOICES)
@answered
async def solo(reply: Reply, amount: str | None = None, rules: str | None = None) -> None:
    await _play_solo(reply, rules, None if amount is None else parse_amount(amount))


@handles(SoloButton)
async def _solo_instead(reply: Reply, _: SoloButton) -> None:
    reply.defers_with_placeholder = True  # or a late table would have only the offer's message to go in
    await _play_solo(reply, None, None)


async def _play_solo(reply: Reply, rules: str | None, amount: int | Share | None) -> None:
    """It is drawn only in answer to interactions, so the bot needs no permission in the channel."""
    permissions.require_allowed_channel(reply)
    place = Place(TableId(reply.id), reply.casino_id, reply.channel_id, reply.interaction.locale.value)
    messages = table_messages(reply.bot)
    with messages.answered_by_the_table(reply):
        session, was_mid_hand = await reply.app.solo_tables.play(place, reply.member, rules, amount)
    await messages.of(session).show_afresh(reply)
    if was_mid_hand and (amount is not None or rules):
        await reply.private(reply.t("Your last hand is still in play, so I brought it back. Finish it first."))
