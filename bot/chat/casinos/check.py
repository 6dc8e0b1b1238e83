"""/casino check: what works in this channel, and what each missing permission would add."""

from importlib.metadata import version

import discord

from bot.chat import roles, threads
from bot.chat.announcements import trouble_text
from bot.chat.layout.markup import countdown, dots, lines, refusal_text, small
from bot.chat.permissions import may_post, require_bot_in_server, require_manager, require_table_allowed
from bot.chat.reply import Reply
from bot.chat.slash import answered, casino
from bot.locales import N_, Language
from bot.runtime.port import Trouble
from domain.refusal import Refusal


@casino.command(description=N_("See what works in this channel, and which permissions would add more"))
@answered
async def check(reply: Reply) -> None:
    await show_check(reply)


async def show_check(reply: Reply) -> None:
    require_manager(reply)
    guild, t = require_bot_in_server(reply), reply.t
    features = {
        t("Tables in this channel"): _against_tables(reply),
        t("More tables and big tournaments, in threads"): threads.obstacle(reply),
        t("Pictures of the table, podiums and shared hands"): _against_pictures(reply),
        t("Cards as emojis"): _against_emojis(reply),
    }
    started = t("started {when}", when=countdown(reply.app.started_at))
    await reply.private(
        lines(
            *(_verdict(t, feature, obstacle) for feature, obstacle in features.items()),
            _announcements(reply, guild),
            await _champions_role(reply, guild),
            small(dots(f"Holecard {version('holecard')}", started)),
        )
    )


def _verdict(t: Language, feature: str, obstacle: Refusal | None) -> str:
    return _lacking(feature, refusal_text(t, obstacle)) if obstacle else _working(feature)


def _working(feature: str, remark: str = "") -> str:
    return lines(f"✅ {feature}", small(remark))


def _lacking(feature: str, why: str) -> str:
    return f"❌ **{feature}**\n{why}"


def _unused(feature: str, how: str) -> str:
    return lines(f"⬜ {feature}", small(how))


def _against_tables(reply: Reply) -> Refusal | None:
    try:
        require_table_allowed(reply)
    except Refusal as refusal:
        return refusal
    return None


def _against_pictures(reply: Reply) -> Refusal | None:
    held = reply.interaction.app_permissions
    return None if held.administrator or held.attach_files else Refusal("I need the Attach Files permission here.")


def _against_emojis(reply: Reply) -> Refusal | None:
    if reply.bot.card_emojis.faces:
        return None
    return Refusal("Cards are text until I have uploaded their pictures, which takes a few minutes at my first start.")


def _announcements(reply: Reply, guild: discord.Guild) -> str:
    t, channel_id = reply.t, reply.settings.announcements
    feature = t("Announcing the week's leaders")
    if channel_id is None:
        return _unused(feature, t("Choose a channel with /casino rewards."))
    channel = guild.get_channel(channel_id)
    if channel is None or not may_post(guild.me, channel):
        return _lacking(feature, trouble_text(t, Trouble.CANNOT_POST, channel_id))
    if channel.permissions_for(guild.me).read_message_history:
        return _working(feature)
    return _working(feature, t("With Read Message History there, a crash could not cost a post."))


async def _champions_role(reply: Reply, guild: discord.Guild) -> str:
    t, role_id = reply.t, reply.settings.champion_role
    feature = t("A role for the week's champion")
    if role_id is None:
        return _unused(feature, t("Choose one with /casino rewards. It needs the Manage Roles permission."))
    trouble = roles.trouble_with(guild, await reply.app.honours.role(role_id))
    return _lacking(feature, trouble_text(t, trouble, role_id)) if trouble else _working(feature)
