"""Edits notify nobody, so a reminder, a table that is ready and the tournament's end get messages of their own."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

import discord

from bot.chat.base_client import BaseClient
from bot.chat.failures import FAILURES, Trouble, diagnose
from bot.chat.layout.markup import countdown, lines, small
from bot.chat.tournaments.words import REASONS, language_of, link_to
from bot.errors import Transient
from bot.locales import Language
from bot.tournaments.night import Night
from domain.ids import TournamentId
from domain.table.state import Player
from domain.tournament.state import Notice, Reminder, TableReady

_MENTIONS_A_MESSAGE = 75  # 2,000 characters hold some 85, and Discord notifies 100 at most


class Post(NamedTuple):
    channel: int
    text: str
    mentioned: list[Player]


def _posts(t: Language, night: Night, notice: Notice) -> list[Post]:
    """There are none if the notice has been overtaken, or would tell nobody anything."""
    tournament, here = night.tournament, night.channel_id
    match notice:
        case Reminder(starts_at):
            soon = "⏰ " + t("The tournament starts {when}: {link}", when=countdown(starts_at), link=link_to(night))
            entrants = list(tournament.entrants)
            groups = (entrants[at : at + _MENTIONS_A_MESSAGE] for at in range(0, len(entrants), _MENTIONS_A_MESSAGE))
            return [Post(here, lines(soon, _mentions(group)), group) for group in groups]
        case TableReady(table):
            index = tournament.heat_at(table)
            if index is None or not (heat := tournament.heats[index]).is_in_play or heat.channel is None:
                return []
            players = tournament.seated(heat)
            ready = t("{names}, your table is ready. Place your bets!", names=_mentions(players))
            again = t("Your last table was lost, so this heat starts afresh.") if heat.replayed else ""
            way_back = t("The standings are in {channel}.", channel=f"<#{here}>") if heat.channel != here else ""
            return [Post(heat.channel, lines(ready, small(again, way_back)), players)]
    if tournament.reason is None:
        winners = [tournament.players[account] for account in tournament.winners]
        names = _mentions(winners)
        won = (
            t("{names} share the win!", names=names) if winners[1:] else t("{names} wins the tournament!", names=names)
        )
        return [Post(here, f"🏆 {won} {link_to(night)}", winners)]
    was_awaited = tournament.stages or (tournament.starts_at and tournament.entrants)
    return [Post(here, t(REASONS[tournament.reason]), [])] if was_awaited else []


def _mentions(players: Iterable[Player]) -> str:
    return " ".join(f"<@{player.member}>" for player in players if player.member)


async def send_notices(bot: BaseClient, tournament_id: TournamentId) -> float:
    """Each is struck off once it is sent, or if it never can be."""
    tournaments = bot.app.tournaments
    while (night := tournaments.registry.get(tournament_id)) and night.tournament.notices:
        notice = night.tournament.notices[0]
        try:
            await _send(bot, night, notice)
        except FAILURES as error:
            if diagnose(error, night) is Trouble.PASSING:
                raise Transient("Discord did not take a notice") from None
        await tournaments.told(night, notice)
    return 0


async def _send(bot: BaseClient, night: Night, notice: Notice) -> None:
    """Discord answers a nonce that it has just seen with the earlier message, so a second try tells nobody twice."""
    for number, post in enumerate(_posts(language_of(bot, night), night, notice)):
        nonce = hashlib.sha256(repr((night.id, notice, number)).encode()).hexdigest()[:24]
        users = [discord.Object(player.member) for player in post.mentioned if player.member]
        only_them = discord.AllowedMentions(everyone=False, roles=False, users=users)
        await bot.pacer.wait()
        channel = bot.get_partial_messageable(post.channel, guild_id=night.casino_id)
        await channel.send(post.text, allowed_mentions=only_them, nonce=nonce, suppress_embeds=True)
