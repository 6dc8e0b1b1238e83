"""/casino settings and /casino rules. With no option, each shows what stands."""

import re
from typing import Any

from discord import app_commands
from msgspec.structs import replace

from bot import locales
from bot.chat.groups import casino
from bot.chat.layout.markup import lines, small
from bot.chat.layout.rules import rules_in_full
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.servers.layout import settings_text
from bot.chat.slash import PRESET_CHOICES, answered, choices
from bot.chat.tables.messages import TableMessages
from bot.locales import N_
from domain.amounts import parse_chips
from domain.game.rules import CHOICES
from domain.refusal import Refusal
from domain.server_settings import ServerSettings
from domain.table.state import LONGEST_TURN, SHORTEST_TURN

MOST_CHANNELS = 25
_AUTOMATIC = "auto"


@casino.command(description=N_("Show or change this server's settings"))
@app_commands.describe(
    starting_chips=N_("What a newcomer starts with, and everyone in a new season"),
    daily=N_("What /daily gives; 0 turns it off"),
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    transfers=N_("Whether members may /give chips"),
    transfer_cap=N_("The most that a member may give in a day"),
    turn_seconds=N_("Seconds allowed for a decision"),
    channels=N_("Mention the channels where tables may open, or type all"),
    hints=N_("Whether tables have a Hint button"),
    nudges=N_("Whether a player is mentioned when their turn is half gone"),
    language=N_("The language of the tables"),
)
@app_commands.choices(
    language=choices({**{code: locales.choose(code).name for code in locales.CODES}, _AUTOMATIC: N_("Automatic")})
)
@answered
async def settings(
    reply: Reply,
    starting_chips: str | None = None,
    daily: str | None = None,
    min_bet: str | None = None,
    max_bet: str | None = None,
    transfers: bool | None = None,
    transfer_cap: str | None = None,
    turn_seconds: app_commands.Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
    channels: str | None = None,
    hints: bool | None = None,
    nudges: bool | None = None,
    language: str | None = None,
) -> None:
    require_manager(reply)
    changes = _given(transfers=transfers, turn_seconds=turn_seconds, hints=hints, nudges=nudges)
    for name, amount in _given(min_bet=min_bet, max_bet=max_bet, transfer_cap=transfer_cap).items():
        changes[name] = parse_chips(amount)
    for name, amount in _given(starting_chips=starting_chips, daily=daily).items():
        changes[name] = parse_chips(amount, allow_zero=True)
    if channels is not None:
        changes["channels"] = _channels(channels)
    if language is not None:
        changes["language"] = None if language == _AUTOMATIC else language
    house = await reply.app.servers.change(reply.guild_id, lambda house: replace(house, **changes))
    if language is not None or hints is not None:
        for session in reply.app.tables.sessions(reply.guild_id):
            reply.bot.part(TableMessages).publisher(session).redraw(even_if_current=True)
    await reply.private(settings_text(reply.t, house))


def _channels(text: str) -> tuple[int, ...]:
    if text.strip().lower() == "all":
        return ()
    mentioned = tuple(dict.fromkeys(int(digits) for digits in re.findall(r"<#([0-9]{1,19})>", text)))
    if not 1 <= len(mentioned) <= MOST_CHANNELS:
        raise Refusal("Mention from 1 to {most} channels with #, or type all.", most=MOST_CHANNELS)
    return mentioned


@casino.command(description=N_("Show or change this server's own rules"))
@app_commands.describe(
    preset=N_("Start from this preset"),
    decks=N_("Decks in the shoe, 1 to 8"),
    hit_soft_17=N_("Whether the dealer hits soft 17"),
    blackjack_pays=N_("What a blackjack pays"),
    double_on=N_("Which hands may double"),
    double_after_split=N_("Whether a split hand may double"),
    max_split_hands=N_("The most hands after splitting, 1 (no split) to 4"),
    resplit_aces=N_("Whether aces may be split again"),
    hit_split_aces=N_("Whether split aces may take more cards"),
    surrender=N_("Whether a player may surrender after the peek"),
    hole_card=N_("Whether the dealer takes a hole card and peeks"),
    insurance=N_("Whether insurance is offered"),
    face_down=N_("Whether players' first two cards lie face down"),
    penetration=N_("Percent of the shoe dealt before a reshuffle, 0 (every round) to 85"),
    min_players=N_("The fewest players for a deal, 1 to 8"),
)
@app_commands.choices(
    preset=choices(PRESET_CHOICES), **{key: choices({value: value for value in CHOICES[key]}) for key in CHOICES}
)
@answered
async def rules(
    reply: Reply,
    preset: str | None = None,
    decks: int | None = None,
    hit_soft_17: bool | None = None,
    blackjack_pays: str | None = None,
    double_on: str | None = None,
    double_after_split: bool | None = None,
    max_split_hands: int | None = None,
    resplit_aces: bool | None = None,
    hit_split_aces: bool | None = None,
    surrender: str | None = None,
    hole_card: str | None = None,
    insurance: bool | None = None,
    face_down: bool | None = None,
    penetration: int | None = None,
    min_players: int | None = None,
) -> None:
    require_manager(reply)
    changes = _given(
        decks=decks,
        hit_soft_17=hit_soft_17,
        blackjack_pays=blackjack_pays,
        double_on=double_on,
        double_after_split=double_after_split,
        max_split_hands=max_split_hands,
        resplit_aces=resplit_aces,
        hit_split_aces=hit_split_aces,
        surrender=surrender,
        hole_card=hole_card,
        insurance=insurance,
        face_down=face_down,
        penetration=penetration,
        min_players=min_players,
    )

    def change(house: ServerSettings) -> ServerSettings:
        return replace(house, rules=house.rules_named(preset).changed(changes))

    chosen = change(reply.settings).rules
    text = rules_in_full(reply.t, chosen, await reply.app.coach.house_edge(chosen))  # first, since it can be refused
    await reply.app.servers.change(reply.guild_id, change)
    await reply.private(lines(text, small(reply.t("Tables that are open keep their limits, rules and clock."))))


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
