"""A server's settings in words."""

from collections.abc import Collection

from bot import locales
from bot.chat.layout.markup import channels_text, lines, small
from bot.locales import Language
from domain.casino_settings import CasinoSettings


def settings_text(t: Language, settings: CasinoSettings, changed: Collection[str]) -> str:
    """What has just changed comes first, so that a phone shows it."""

    def switch(on: bool) -> str:
        return t("on") if on else t("off")

    shown = {
        "starting_chips": t.number(settings.starting_chips),
        "daily": t.number(settings.daily),
        "min_bet": t.number(settings.min_bet),
        "max_bet": t.number(settings.max_bet),
        "transfers": switch(settings.transfers),
        "transfer_cap": t.number(settings.transfer_cap),
        "turn_seconds": t.number(settings.turn_seconds),
        "channels": channels_text(settings.channels) or t("all channels"),
        "hints": switch(settings.hints),
        "nudges": switch(settings.nudges),
        "language": locales.choose(settings.language).name if settings.language else t("Automatic"),
        "pace": settings.pace,
        "reveal": switch(settings.reveal),
        "look": settings.look,
        "side_bets": switch(settings.side_bets),
        "house_rules_only": switch(settings.house_rules_only),
        "typed_names": switch(settings.typed_names),
        "gift_after_days": t.number(settings.gift_after_days),
        "timezone": f"`{settings.timezone}`",
    }
    return lines(
        f"### {t('Casino settings')}",
        *(f"✅ `{name}`: **{value}**" for name, value in shown.items() if name in changed),
        *(f"- `{name}`: {value}" for name, value in shown.items() if name not in changed),
        small(t("Tables that are open keep their limits, rules and clock.")),
    )
