"""/blackjack help."""

from bot import locales
from bot.chat.groups import blackjack
from bot.chat.layout.hands import MOVES
from bot.chat.layout.markup import channels_text, lines, small
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.chat.tables.finding import table_here
from bot.locales import N_


@blackjack.command(name="help", description=N_("How to play"))
@answered
async def show_help(reply: Reply) -> None:
    t, channels, session = reply.t, reply.settings.channels, table_here(reply)
    shown = locales.choose(reply.settings.language, session.place.locale if session else reply.server_locale)
    # The buttons are named as the table shows them, which need not be in the reader's language.
    text = t(
        "### How to play\n"
        "Get closer to 21 than the dealer, without going over. Picture cards count 10, and an ace 11 or 1.\n"
        "1. Type `/blackjack bet 500`, or press **{bet}** on a table, then **{deal}**.\n"
        "2. **{hit}** takes a card and **{stand}** stops. Not sure? Press **{hint}**.\n"
        "3. The dealer draws to 17. Beat that, and you win what you bet.\n"
        "-# **{double}**: twice the bet, for one card. **{split}**: a pair becomes two hands. "
        "**{surrender}**: keep half the bet. **{insure}**: a bet that the dealer has blackjack. "
        "**☰**: your chips, sitting out and leaving.",
        bet=shown("Bet"),
        deal=shown("Deal"),
        hint=shown("Hint"),
        **{move.value: shown(label) for move, label in MOVES.items()},
    )
    await reply.private(
        lines(
            text,
            t("Tables can open in {channels}.", channels=channels_text(channels)) if channels else None,
            t("**Play** {commands}", commands="/blackjack solo /blackjack night /blackjack back"),
            t("**Learn** {commands}", commands="/blackjack challenge /blackjack practice /history /stats"),
            t("**Chips** {commands}", commands="/daily /balance /leaderboard /fairness /break"),
            small(t("Chips are for play: they can be neither bought nor cashed out.")),
        )
    )
