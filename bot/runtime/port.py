"""The port through which the application asks for what only Discord can do. It is `runtime.chat`.

`bot.chat.port` implements it. Each call may take seconds, so none is made in a transaction or under a table's lock.
"""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import ClassVar, NamedTuple

from msgspec import Struct

from bot.runtime.days import DAY_SECONDS
from domain.ids import AccountId, CasinoId, ChannelId, MemberId, RoleId
from domain.refusal import Refusal


class Message(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """Something that Discord must be told, or must do. It waits in the outbox as JSON, under its subclass's tag."""

    lasts_seconds: ClassVar[float] = 7 * DAY_SECONDS


class Announcement(Message, frozen=True, kw_only=True):
    """A post. `bot.chat.announcements` has the words of each kind."""

    channel_id: ChannelId | None = None
    """None leaves the choice to the chat."""
    locale: str | None = None
    accounts: tuple[AccountId, ...] = ()
    """Those whom it mentions. An account outlives an erasure, so nothing in the outbox names a member."""


class Attempt(NamedTuple):
    """What keeps a post from being made twice."""

    nonce: str
    first_tried_at: int | None
    """Of an earlier try, which may have reached Discord."""


class Trouble(StrEnum):
    """What only a moderator or the host can mend."""

    CANNOT_POST = "cannot_post"
    CANNOT_GIVE_ROLE = "cannot_give_role"
    NEEDS_TWO_FACTOR = "needs_two_factor"
    ROLE_DELETED = "role_deleted"
    ROLE_HAS_PERMISSIONS = "role_has_permissions"
    ROLE_UNSEEN = "role_unseen"
    """Some channels are hidden from the bot, so it cannot tell what the role opens."""


class Undeliverable(Exception):
    def __init__(self, trouble: Trouble, about: int | None) -> None:
        super().__init__(trouble)
        self.trouble, self.about = trouble, about
        """The channel or the role."""


class Role(NamedTuple):
    id: RoleId
    made_by_the_bot: bool


class ChatPort:
    """As it stands, the port with no Discord behind it: nobody leaves, posts go nowhere, and there are no threads.

    Any call may raise Transient.
    """

    def is_reachable(self, casino_id: CasinoId) -> bool:
        """Whether the calls below can be made for this casino just now."""
        return True

    def surroundings(self, channel_id: ChannelId) -> set[int] | None:
        """The channel, with the channel and the category that it is in. None if it is not known just now."""
        return {channel_id}

    async def members(self, casino_id: CasinoId, asked: Collection[MemberId]) -> dict[MemberId, str | None]:
        """Those who are still members, and no bots, with their present names if known."""
        return dict.fromkeys(asked)

    async def post(
        self, casino_id: CasinoId, announcement: Announcement, members: Mapping[AccountId, MemberId], attempt: Attempt
    ) -> None:
        """Raises Undeliverable."""

    async def give_role(self, casino_id: CasinoId, member: MemberId, role: Role, *, strict: bool = False) -> bool:
        """False if the member has left. Raises Undeliverable: if it is `strict`, even for a role that they have."""
        return True

    async def take_role(self, casino_id: CasinoId, member: MemberId, role_id: RoleId) -> None:
        """Raises Undeliverable."""

    async def start_thread(self, channel_id: ChannelId, name: str) -> ChannelId:
        """Start a public thread in that channel, or beside that thread. Raises Refusal, within a few seconds."""
        raise no_threads_here()

    async def archive_thread(self, channel_id: ChannelId) -> None:
        """Archive a channel, if it is a thread that the bot started and has no open table. It never raises."""


def no_threads_here() -> Refusal:
    return Refusal("Threads cannot be started in this kind of channel. Use a text channel.")
