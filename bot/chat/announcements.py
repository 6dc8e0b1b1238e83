"""Turns each kind of announcement into a post. A feature gives the words of its own with `@post_for.register`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch
from typing import NamedTuple

import discord

from bot.chat.base_client import BaseClient
from bot.chat.layout.components import Component
from bot.chat.layout.markup import lines, mentions
from bot.chat.permissions import may_post
from bot.locales import Language
from bot.outbox.outbox import HeldUp
from bot.runtime.port import Announcement, Trouble
from domain.ids import AccountId, CasinoId, ChannelId, MemberId


class Audience(NamedTuple):
    bot: BaseClient
    guild: discord.Guild
    t: Language
    members: Mapping[AccountId, MemberId]
    """Those of the announcement's accounts that have not been erased."""

    def mention(self, accounts: Iterable[AccountId]) -> str:
        return mentions(map(self.members.get, accounts))

    def first_open(self, *channels: object) -> ChannelId | None:
        """The first of these in which the bot may post."""
        usable = (one for one in channels if isinstance(one, discord.TextChannel) and may_post(self.guild.me, one))
        return next((ChannelId(channel.id) for channel in usable), None)

    @property
    def moderators_channel(self) -> ChannelId | None:
        """A Community server keeps one for them."""
        guild = self.guild
        chosen = self.bot.app.casinos.settings(CasinoId(guild.id)).announcements
        return self.first_open(guild.public_updates_channel, guild.get_channel(chosen or 0), guild.system_channel)


class Post(NamedTuple):
    channel_id: ChannelId | None
    """None if there is nowhere to post it."""
    text: str
    """Its first line tells it from any other, after a crash."""
    buttons: Sequence[Component] = ()


@singledispatch
def post_for(announcement: Announcement, audience: Audience) -> Post:
    raise NotImplementedError(type(announcement))


@post_for.register
def _held_up(held_up: HeldUp, audience: Audience) -> Post:
    t = audience.t
    text = lines(trouble_text(t, held_up.trouble, held_up.about), t("Moderators: /casino rewards tries again."))
    return Post(audience.moderators_channel, text)


def trouble_text(t: Language, trouble: Trouble, about: int | None) -> str:
    role = f"<@&{about}>"
    match trouble:
        case Trouble.CANNOT_POST:
            text = t(
                "I cannot post announcements in {channel}. Check that it still exists, that I have View Channel and "
                "Send Messages there, and that AutoMod lets me through.",
                channel=f"<#{about}>",
            )
        case Trouble.CANNOT_GIVE_ROLE:
            text = t("I cannot move {role}. I need Manage Roles, and a role of my own above it.", role=role)
        case Trouble.NEEDS_TWO_FACTOR:
            text = t("This server requires two-factor authentication for that, and the bot's host has it turned off.")
        case Trouble.ROLE_DELETED:
            text = t("A role that I hand out has been deleted. Choose another in /casino settings.")
        case Trouble.ROLE_HAS_PERMISSIONS:
            text = t("I will not give out {role} while it grants any permission, in any channel.", role=role)
        case Trouble.ROLE_UNSEEN:
            text = t(
                "I will not give out {role}: some channels are hidden from me, so I cannot tell what it opens. "
                "Let me make a role instead, in /casino settings.",
                role=role,
            )
    return f"⚠️ {text}"
