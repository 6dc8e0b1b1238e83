"""What each badge that can be earned is for."""

from bot.locales import N_, Language
from domain.badges import Feat

_FEATS = {
    Feat.FIVE_CARD_21: N_("21 with five cards"),
    Feat.THREE_SEVENS: N_("three sevens"),
    Feat.SPLIT_SWEEP: N_("every hand of a split won"),
    Feat.DOUBLED_21: N_("a double that makes 21"),
    Feat.SEVEN_IN_A_ROW: N_("seven rounds won in a row at one table"),
    Feat.FULL_TABLE: N_("a round at a table of eight"),
    Feat.GOOD_BACKER: N_("a winning bet behind a friend"),
    Feat.PERFECT_HUNDRED: N_("a hundred best moves in a row"),
    Feat.PERFECT_CHALLENGE: N_("a perfect daily challenge"),
    Feat.WEEK_OF_CHALLENGES: N_("the challenge on seven days in a row"),
    Feat.TOURNAMENT: N_("a tournament won against the house"),
    Feat.SHOWDOWN: N_("a showdown tournament won"),
    Feat.BANK: N_("a bank tournament won"),
    Feat.TEN_DUELS: N_("ten duels"),
    Feat.CHAMPION: N_("the week's champion"),
}


def feat_text(t: Language, feat: Feat) -> str:
    return f"{feat} {t(_FEATS[feat])}"


def badged(name: str, badge: str | None) -> str:
    """A name that has been made safe, with its member's badge."""
    return f"{name}\u00a0{badge}" if badge else name
