"""/blackjack: opening a table, and playing at it without the buttons."""

import re

from discord import app_commands

from bot.chat import permissions
from bot.chat.coach.layout import strategy_legend
from bot.chat.economy.layout import channels_text
from bot.chat.layout.markup import bold, lines, small
from bot.chat.layout.rules import rules_in_full, rules_name
from bot.chat.reply import Attachment, Reply
from bot.chat.slash import PACE_CHOICES, PRESET_CHOICES, answered, choices
from bot.locales import N_
from bot.tables.changes import Place
from bot.tables.registry import ChannelTaken
from bot.tables.session import Session
from domain.amounts import parse_amount, parse_chips
from domain.game.round import Pace
from domain.game.rules import Rules
from domain.refusal import Refusal
from domain.server_settings import HOUSE_RULES
from domain.table import night
from domain.table.commands import Bet, Close, Command, Leave
from domain.table.state import LONGEST_TURN, SHORTEST_TURN, Night, Terms

group = app_commands.Group(name="blackjack", description=N_("Play blackjack"))

_RULES_CHOICES = choices({**PRESET_CHOICES, HOUSE_RULES: N_("house: this server's own rules")})
_RULES_HELP = N_("Which game to deal; this server's own rules by default")
_PACE_HELP = N_("Play in turns, or everyone at once")


@group.command(name="open", description=N_("Open a table in this channel"))
@app_commands.describe(
    rules=_RULES_HELP,
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    players=N_("Reserve the seats for yourself and the members you mention"),
    turn_seconds=N_("Seconds allowed for a decision"),
    pace=_PACE_HELP,
)
@app_commands.choices(rules=_RULES_CHOICES, pace=choices(PACE_CHOICES))
@answered
async def open_table(
    reply: Reply,
    rules: str | None = None,
    min_bet: str | None = None,
    max_bet: str | None = None,
    players: str | None = None,
    turn_seconds: app_commands.Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
    pace: str = Pace.TURNS.value,
) -> None:
    low, high = (None if limit is None else parse_chips(limit) for limit in (min_bet, max_bet))
    guests = () if players is None else _guests(reply, players)
    await _open(reply, reply.house.table_terms(rules, low, high, turn_seconds, Pace(pace), guests))


def _guests(reply: Reply, mentions: str) -> tuple[int, ...]:
    if not (mentioned := [int(digits) for digits in re.findall(r"<@!?([0-9]{1,19})>", mentions)]):
        raise Refusal("To reserve seats, mention each member: type @ and pick them from the list.")
    return tuple(dict.fromkeys([reply.interaction.user.id, *mentioned]))


@group.command(name="night", description=N_("Hold a tournament, with chips of its own"))
@app_commands.describe(
    rounds=N_("How many rounds; 10 by default"),
    chips=N_("Each player's starting stack; 10,000 by default"),
    rules=_RULES_HELP,
    pace=_PACE_HELP,
)
@app_commands.choices(rules=_RULES_CHOICES, pace=choices(PACE_CHOICES))
@answered
async def open_night(
    reply: Reply,
    rounds: app_commands.Range[int, 1, night.MOST_ROUNDS] = night.ROUNDS,
    chips: str | None = None,
    rules: str | None = None,
    pace: str = Pace.TURNS.value,
) -> None:
    stack = night.CHIPS if chips is None else parse_chips(chips)
    await _open(reply, reply.house.night_terms(stack, rules, Pace(pace)), Night(rounds, stack))


async def _open(reply: Reply, terms: Terms, tournament: Night | None = None, first_bet: Bet | None = None) -> None:
    bot = reply.bot
    permissions.require_table_allowed(reply)
    if (old := _table_here(reply)) and bot.floor.publisher(old).blocked:
        await bot.floor.abandon(old)
    place = Place(reply.interaction.id, reply.guild_id, reply.channel_id, reply.server_locale)
    try:
        session = await bot.casino.open(place, terms, reply.interaction.user.id, tournament, first_bet)
    except ChannelTaken:
        if first_bet:  # someone else's command opened one in the same instant
            await _place_bet(reply, _table(reply), first_bet)
            return
        # Its message may have been deleted, which only an edit reveals.
        bot.floor.publisher(_table(reply)).redraw(even_if_current=True)
        raise Refusal("This channel has a table already. Bring it down here with /blackjack show.") from None
    await bot.floor.publisher(session).show_afresh(reply)


@group.command(name="bet", description=N_("Sit down and bet; opens a table if there is none"))
@app_commands.describe(amount=N_("500, 2.5k, half or all"), name=N_("Optional: what the table calls you"))
@answered
async def bet(reply: Reply, amount: str, name: str | None = None) -> None:
    session = _table_here(reply)
    table = session.table if session else None
    command = await reply.bot.casino.make_bet(table, reply.member, reply.interaction.id, parse_amount(amount), name)
    if session:
        await _place_bet(reply, session, command)
    else:
        await _open(reply, reply.house.table_terms(), first_bet=command)


async def _place_bet(reply: Reply, session: Session, command: Bet) -> None:
    await _play(reply, session, command)
    seat = session.table.seat_of(command.player.member)
    chips = (seat.bet or seat.last_bet) if seat else 0
    if seat and seat.bet and session.table.live_round:
        await reply.private(reply.t("Your bet of {chips} is on the next round.", chips=chips))
    else:
        await reply.private(reply.t("Your bet of {chips} is on the table.", chips=chips))


@group.command(name="leave", description=N_("Get up from the table; a dealt hand stands"))
@answered
async def leave(reply: Reply) -> None:
    await _play(reply, _table(reply), Leave(reply.interaction.user.id))
    await reply.private(reply.t("You have left the table. An undealt bet is handed back, and a dealt hand stands."))


@group.command(name="show", description=N_("Move the table to the foot of the channel"))
@answered
async def show(reply: Reply) -> None:
    await reply.bot.floor.publisher(_table(reply)).show_afresh(reply)


@group.command(name="close", description=N_("Close the table once its round is over"))
@answered
async def close(reply: Reply) -> None:
    session, t = _table(reply), reply.t
    await _play(reply, session, Close(reply.interaction.user.id, permissions.is_moderator(reply)))
    await reply.private(t("The table closes after this round.") if session.is_open else t("**Table closed.**"))


@group.command(name="tip", description=N_("Tip the dealer"))
@app_commands.describe(amount=N_("How many chips"))
@answered
async def tip(reply: Reply, amount: str) -> None:
    chips = parse_chips(amount)
    _table(reply)
    await reply.bot.economy.tip(reply.member, chips, reply.interaction.id)
    thanks = reply.server_language.plural(
        "{name} tips the dealer {count} chip. Thank you kindly!",
        "{name} tips the dealer {count} chips. Thank you kindly!",
        chips,
        name=bold(reply.member.name),
    )
    await reply.public(f"🎩 {thanks}")


@group.command(name="rules", description=N_("This table's rules and house edge"))
@answered
async def show_rules(reply: Reply) -> None:
    rules = _rules_here(reply)
    await reply.private(rules_in_full(reply.t, rules, await reply.bot.coach.house_edge(rules)))


@group.command(name="strategy", description=N_("The best move for every hand at this table"))
@answered
async def strategy(reply: Reply) -> None:
    rules, t = _rules_here(reply), reply.t
    chart = Attachment("strategy.png", await reply.bot.coach.strategy_chart(rules))
    await reply.private(lines("### " + t("Strategy: {rules}", rules=rules_name(t, rules)), strategy_legend(t)), chart)


@group.command(name="help", description=N_("How to play"))
@answered
async def show_help(reply: Reply) -> None:
    t, channels = reply.t, reply.house.channels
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


def _table_here(reply: Reply) -> Session | None:
    return reply.bot.casino.in_channel(reply.guild_id, reply.channel_id)


def _table(reply: Reply) -> Session:
    if (session := _table_here(reply)) is None:
        raise Refusal("This channel has no table. Open one with /blackjack open.")
    return session


def _rules_here(reply: Reply) -> Rules:
    session = _table_here(reply)
    return session.table.terms.rules if session else reply.house.rules


async def _play(reply: Reply, session: Session, command: Command) -> None:
    await session.play(command, reply.interaction.id)
    reply.bot.floor.changed(session)
