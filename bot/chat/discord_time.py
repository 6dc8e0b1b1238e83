"""The time by Discord's clock, which dates its messages. The host's own can be wrong, or be stepped."""

import discord

from bot.runtime.clock import Clock


class DiscordTime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ahead_of_monotonic: float | None = None

    def set_by(self, interaction_id: int) -> None:
        """An ID holds the time at which Discord made it, and an interaction arrives at once."""
        self._ahead_of_monotonic = _made_at(interaction_id) - self._clock.monotonic()

    def age_of(self, message_id: int) -> float:
        if self._ahead_of_monotonic is None:
            return self._clock.now() - _made_at(message_id)
        return self._clock.monotonic() + self._ahead_of_monotonic - _made_at(message_id)


def _made_at(discord_id: int) -> float:
    return discord.utils.snowflake_time(discord_id).timestamp()
