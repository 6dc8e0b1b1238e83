"""/blackjack help."""

from bot.chat.groups import blackjack
from bot.chat.layout.markup import channels_text, lines, small
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.locales import N_


@blackjack.command(name="help", description=N_("How to play"))
@answered
async def show_help(reply: Reply) -> None:
    t, channels = reply.t, reply.settings.channels
    text = t(
        "### How to play\n"
        "Get closer to 21 than the dealer, without going over. Picture cards count 10. An ace counts 11 (a *soft* "
        "hand) or 1. An ace and a ten as your first two cards is *blackjack*, and pays extra.\n"
        "1. Type `/blackjack bet 500`, or press **Bet** on a table.\n"
        "2. Press **Deal**, or wait for the clock.\n"
        "3. On your turn, **Hit** takes a card and **Stand** stops. Not sure? Press **Hint**.\n"
        "4. The dealer draws to 17. Beat the dealer and you win what you bet.\n\n"
        "**Double**: twice the bet, for exactly one more card.\n"
        "**Split**: a pair becomes two hands, for a second bet.\n"
        "**Surrender**: give up the hand and keep half the bet.\n"
        "**Insure**: a side bet that the dealer's ace is a blackjack."
    )
    await reply.private(
        lines(
            text,
            t("Tables can open in {channels}.", channels=channels_text(channels)) if channels else None,
            small("/balance · /daily · /leaderboard · /stats · /history · /fairness · /blackjack night · /break"),
            small(t("Chips are for play: they can be neither bought nor cashed out.")),
        )
    )
