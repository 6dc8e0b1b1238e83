"""The words of the week's and the season's announcements, and of what holds one up."""

from collections.abc import Mapping, Sequence

from bot.chat.economy.layout import MEASURES, PODIUM, rank_line, score_text
from bot.chat.layout.markup import bold, dots, lines, shortened, small
from bot.economy.announcements import Announcement, Champion, Topic, Trouble
from bot.economy.boards import Measure, Rank
from bot.ledger.tally import HANDS_TO_RANK, start_of_week
from bot.locales import Language
from bot.runtime.days import DAY_SECONDS
from domain.ids import ChannelId, RoleId

OTHER_HONOURS = Measure.NET, Measure.BIGGEST_WIN, Measure.NATURALS, Measure.NIGHTS, Measure.CHALLENGE
_NAME_ROOM = 20


def heading(t: Language, announcement: Announcement) -> str:
    """A post's first line, by which it is recognised after a crash."""
    if announcement.topic is Topic.SEASON:
        return "### 🏆 " + t("Season {season} is over.", season=announcement.number)
    monday_noon = start_of_week(announcement.number) + DAY_SECONDS // 2  # still Monday in nearly every time zone
    return "### 🏆 " + t("Honours for the week of {date}", date=f"<t:{monday_noon}:D>")


def season_text(t: Language, announcement: Announcement, ranks: Sequence[Rank]) -> str:
    return lines(
        heading(t, announcement),
        *(rank_line(t, Measure.BALANCE, rank) for rank in ranks if rank.place <= PODIUM),
        t("Everyone starts afresh with {chips}.", chips=announcement.chips),
    )


def week_text(
    t: Language, announcement: Announcement, champions: Sequence[Champion], boards: Mapping[Measure, Sequence[Rank]]
) -> str:
    crowned = {champion.account_id for champion in champions}
    runners_up = [rank for rank in boards[Measure.NET_BETS] if rank.account_id not in crowned and rank.place > 1]
    others = (_leaders_line(t, measure, boards[measure]) for measure in OTHER_HONOURS if boards[measure])
    return lines(
        heading(t, announcement),
        *(_champion_line(t, champion) for champion in champions),
        None if champions else t("Nobody played the {hands} hands that it takes to be champion.", hands=HANDS_TO_RANK),
        *(rank_line(t, Measure.NET_BETS, rank) for rank in runners_up),
        *others,
        small(t("The champion has the best net counted in initial bets, so betting big earns nothing.")),
    )


def _champion_line(t: Language, champion: Champion) -> str:
    return dots(
        "👑 " + t("Champion: {name}", name=_name(champion)),
        score_text(t, Measure.NET_BETS, champion.net_bets),
        t("prize {chips}", chips=champion.prize) if champion.prize else None,
    )


def _leaders_line(t: Language, measure: Measure, ranks: Sequence[Rank]) -> str | None:
    names = ", ".join(_name(rank) for rank in ranks if rank.place == 1)
    score = ranks[0].score
    return dots(f"- {t(MEASURES[measure])}: {names}", score_text(t, measure, score)) if score > 0 else None


def _name(who: Champion | Rank) -> str:
    return bold(shortened(who.name or str(who.user_id), _NAME_ROOM))


def trouble_text(t: Language, trouble: Trouble, channel_id: ChannelId | None, role_id: RoleId | None) -> str:
    role = f"<@&{role_id}>" if role_id else t("the champion's role")
    match trouble:
        case Trouble.CANNOT_POST:
            text = t(
                "I cannot post announcements in {channel}. Check that it still exists, that I have View Channel and "
                "Send Messages there, and that AutoMod lets me through.",
                channel=f"<#{channel_id}>",
            )
        case Trouble.CANNOT_GIVE_ROLE:
            text = t("I cannot move {role}. I need Manage Roles, and a role of my own above it.", role=role)
        case Trouble.ROLE_DELETED:
            text = t("The champion's role has been deleted. Choose another with /casino rewards.")
        case Trouble.ROLE_HAS_PERMISSIONS:
            text = t("I will not give out {role} while it grants any permission, in any channel.", role=role)
    return f"⚠️ {text}"
