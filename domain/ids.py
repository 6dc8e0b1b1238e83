"""The kinds of ID. All are whole numbers, and the type checker keeps one from being passed for another."""

from typing import NewType

CasinoId = NewType("CasinoId", int)
ChannelId = NewType("ChannelId", int)
RoleId = NewType("RoleId", int)
MemberId = NewType("MemberId", int)
"""Who presses the buttons: a Discord user."""
AccountId = NewType("AccountId", int)
"""Whose chips are staked. It outlives an erased member, so that the books stay whole."""
InteractionId = NewType("InteractionId", int)
TableId = NewType("TableId", int)
"""The ID of the interaction that opened the table, or a random one for a tournament's."""
TournamentId = NewType("TournamentId", int)


def casino_of_chat(channel_id: ChannelId) -> CasinoId:
    """A server's casino has the server's ID. A DM or a group chat has none, so its casino is its channel's, negated."""
    return CasinoId(-channel_id)


def is_chat(casino_id: CasinoId) -> bool:
    return casino_id < 0
