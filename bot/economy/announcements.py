"""What a server has still to be told. Each is stored with the act that it reports, and deleted once it is made."""

from enum import StrEnum
from typing import NamedTuple

from domain.ids import AccountId, CasinoId, ChannelId, MemberId, RoleId


class Topic(StrEnum):
    WEEK = "week"
    SEASON = "season"
    ROLE = "role"
    """Not a post: the champion's role moves to the latest champions."""


class Trouble(StrEnum):
    """What only a moderator can mend."""

    CANNOT_POST = "cannot_post"
    CANNOT_GIVE_ROLE = "cannot_give_role"
    ROLE_DELETED = "role_deleted"
    ROLE_HAS_PERMISSIONS = "role_has_permissions"


class Announcement(NamedTuple):
    id: int
    casino_id: CasinoId
    topic: Topic
    number: int
    """Of the week or the season."""
    channel_id: ChannelId | None
    """None is the server's channel for announcements, whichever that is by then."""
    chips: int | None
    """What everyone starts the next season with."""
    made_at: int
    due_at: int
    tried_at: int | None
    """Set before the first try, which may have reached Discord even though it seemed not to."""
    trouble: Trouble | None


class Champion(NamedTuple):
    week: int
    account_id: AccountId
    user_id: MemberId
    name: str | None
    net_bets: int
    prize: int
    role_id: RoleId | None
    """The role that the bot has given them for it, and not yet taken back."""
