"""/casino settings. With no option, it shows what stands."""

import re

import discord
from discord import app_commands
from msgspec.structs import replace

from bot import locales
from bot.casinos import time_zones
from bot.chat.casinos.layout import settings_text
from bot.chat.groups import casino
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.slash import LOOK_CHOICES, PACE_CHOICES, PACE_HELP, answered, choices, given_options
from bot.chat.tables.messages import table_messages
from bot.locales import N_
from domain.amounts import parse_chips
from domain.game.round import Pace
from domain.refusal import Refusal
from domain.table.state import LONGEST_TURN, SHORTEST_TURN, Look

MOST_CHANNELS = 25
_AUTOMATIC = "auto"
_MOST_SUGGESTIONS = 25


async def _suggest_zones(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices({zone: zone for zone in time_zones.like(typed)[:_MOST_SUGGESTIONS]})


@casino.command(description=N_("Show or change this server's settings"))
@app_commands.describe(
    starting_chips=N_("What a newcomer starts with, and everyone in a new season"),
    daily=N_("What /daily gives; 0 turns it off"),
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    transfers=N_("Whether members may /give chips"),
    transfer_cap=N_("The most that a member may give, or receive, in a day"),
    turn_seconds=N_("Seconds allowed for a decision"),
    channels=N_("Mention the channels where tables may open, or type all"),
    hints=N_("Whether tables have a Hint button"),
    nudges=N_("Whether a player is mentioned when their turn is half gone"),
    language=N_("The language of the tables"),
    pace=PACE_HELP,
    reveal=N_("Whether the dealer turns the cards one at a time"),
    look=N_("Whether a table is text, or a picture too"),
    side_bets=N_("Whether tables offer side bets"),
    house_rules_only=N_("Whether every table must use this server's own rules"),
    typed_names=N_("Whether players may type a name to play under"),
    gift_after_days=N_("Days that a member must have been here before giving chips"),
    timezone=N_("The time zone of tournaments' starting times, such as Asia/Seoul"),
)
@app_commands.choices(
    language=choices({**{code: locales.choose(code).name for code in locales.CODES}, _AUTOMATIC: N_("Automatic")}),
    pace=choices(PACE_CHOICES),
    look=choices(LOOK_CHOICES),
)
@app_commands.autocomplete(timezone=_suggest_zones)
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
    pace: str | None = None,
    reveal: bool | None = None,
    look: str | None = None,
    side_bets: bool | None = None,
    house_rules_only: bool | None = None,
    typed_names: bool | None = None,
    gift_after_days: app_commands.Range[int, 0, 365] | None = None,
    timezone: str | None = None,
) -> None:
    require_manager(reply)
    changes = given_options(
        transfers=transfers,
        turn_seconds=turn_seconds,
        hints=hints,
        nudges=nudges,
        pace=pace and Pace(pace),
        reveal=reveal,
        look=look and Look(look),
        side_bets=side_bets,
        house_rules_only=house_rules_only,
        typed_names=typed_names,
        gift_after_days=gift_after_days,
        timezone=None if timezone is None else time_zones.named(timezone),
    )
    for name, amount in given_options(min_bet=min_bet, max_bet=max_bet, transfer_cap=transfer_cap).items():
        changes[name] = parse_chips(amount)
    for name, amount in given_options(starting_chips=starting_chips, daily=daily).items():
        changes[name] = parse_chips(amount, allow_zero=True)
    if channels is not None:
        changes["channels"] = _channels(channels)
    if language is not None:
        changes["language"] = None if language == _AUTOMATIC else language
    changed = await reply.app.casinos.change(reply.casino_id, lambda present: replace(present, **changes))
    if language is not None or hints is not None:
        for session in reply.app.tables.sessions(reply.casino_id):
            table_messages(reply.bot).of(session).redraw(even_if_current=True)
    await reply.private(settings_text(reply.t, changed, changes))


def _channels(text: str) -> tuple[int, ...]:
    if text.strip().lower() == "all":
        return ()
    mentioned = tuple(dict.fromkeys(int(digits) for digits in re.findall(r"<#([0-9]{1,19})>", text)))
    if not 1 <= len(mentioned) <= MOST_CHANNELS:
        raise Refusal("Mention from 1 to {most} channels with #, or type all.", most=MOST_CHANNELS)
    return mentioned
