"""/casino check: what works in this channel, and what each missing permission would add."""

from importlib.metadata import version

from bot.chat import threads
from bot.chat.groups import casino
from bot.chat.layout.markup import countdown, dots, lines, refusal_text, small
from bot.chat.permissions import require_bot_in_server, require_manager, require_table_allowed
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.locales import N_, Language
from domain.refusal import Refusal


@casino.command(description=N_("See what works in this channel, and which permissions would add more"))
@answered
async def check(reply: Reply) -> None:
    require_manager(reply)
    require_bot_in_server(reply)
    t = reply.t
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
            small(dots(f"Holecard {version('holecard')}", started)),
        )
    )


def _verdict(t: Language, feature: str, obstacle: Refusal | None) -> str:
    return f"❌ **{feature}**\n{refusal_text(t, obstacle)}" if obstacle else f"✅ {feature}"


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
