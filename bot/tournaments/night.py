"""A tournament, with where it is held."""

import secrets
from dataclasses import dataclass

from domain.ids import CasinoId, ChannelId, TournamentId
from domain.tournament.state import Tournament


@dataclass(frozen=True, slots=True)
class Night:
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
