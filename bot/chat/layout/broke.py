"""What to tell a member who is short of chips."""

from bot.locales import Language
from domain.server_settings import ServerSettings


def how_to_get_chips(t: Language, house: ServerSettings) -> str:
    if house.daily:
        return t("Need more? /daily gives you {chips} once a day, from midnight UTC.", chips=house.daily)
    return t("Need more? A moderator can give you some with /casino chips.")
