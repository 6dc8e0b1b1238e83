"""A tournament with where it is held, and what is posted about it there. A duel is a tournament of two."""

import secrets
from dataclasses import dataclass

from bot.runtime.port import Announcement
from domain.game.round import Game
from domain.ids import AccountId, CasinoId, ChannelId, TournamentId
from domain.tournament.state import Reason, Tournament


@dataclass(frozen=True, slots=True)
class Hosted:
    id: TournamentId
    casino_id: CasinoId
    channel_id: ChannelId
    locale: str
    tournament: Tournament
    message_id: int | None = None
    """Stored for whoever shows the tournament, so that it finds its message after a restart."""
    version: int = 1

    def __str__(self) -> str:
        return f"server={self.casino_id} channel={self.channel_id} tournament={self.id}"


def new_id() -> int:
    """For a heat's table, or next week's tournament: no interaction opens them, so there is no ID to borrow."""
    return 1 << 62 | secrets.randbits(62)


class TournamentNews(Announcement, frozen=True, kw_only=True):
    """Edits notify nobody, so these are posts of their own. They go stale quickly."""

    lasts_seconds = 15 * 60

    tournament_id: TournamentId
    home: ChannelId
    """Where the tournament's own message is."""


class StartsSoon(TournamentNews, frozen=True, tag="starts soon"):
    starts_at: float


class SeatsReady(TournamentNews, frozen=True, tag="seats ready"):
    game: Game
    replayed: bool


class CutMade(TournamentNews, frozen=True, tag="cut made"):
    table_number: int
    through: tuple[AccountId, ...]


class Won(TournamentNews, frozen=True, tag="won"):
    pass


class CalledOff(TournamentNews, frozen=True, tag="called off"):
    reason: Reason
