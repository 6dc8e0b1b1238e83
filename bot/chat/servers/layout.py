"""A server's settings in words."""

from bot import locales
from bot.chat.layout.markup import channels_text, lines, small
from bot.locales import Language
from domain.server_settings import ServerSettings


def settings_text(t: Language, house: ServerSettings) -> str:
    def switch(on: bool) -> str:
        return t("on") if on else t("off")

    settings = {
        "starting_chips": t.number(house.starting_chips),
        "daily": t.number(house.daily),
        "min_bet": t.number(house.min_bet),
        "max_bet": t.number(house.max_bet),
        "transfers": switch(house.transfers),
        "transfer_cap": t.number(house.transfer_cap),
        "turn_seconds": t.number(house.turn_seconds),
        "channels": channels_text(house.channels) or t("all channels"),
        "hints": switch(house.hints),
        "nudges": switch(house.nudges),
        "language": locales.choose(house.language).name if house.language else t("Automatic"),
    }
    return lines(
        f"### {t('Casino settings')}",
        *(f"- `{name}`: {value}" for name, value in settings.items()),
        small(t("Tables that are open keep their limits, rules and clock.")),
    )
