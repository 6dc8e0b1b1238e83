"""The posts at the end of a week and of a season."""

from collections.abc import Sequence

from bot.chat.announcements import Audience, Post, post_for
from bot.chat.economy.layout import MEASURES, rank_line, score_text
from bot.chat.layout.markup import bold, dots, lines, shortened, small
from bot.economy.boards import Champion, Measure, Rank
from bot.economy.honours import OTHER_HONOURS, PODIUM, SeasonResults, WeekResults
from bot.ledger.postings import HANDS_COUNTED, HANDS_TO_RANK
from bot.locales import Language
from bot.runtime.days import DAY_SECONDS

_NAME_ROOM = 20


@post_for.register
def _season(results: SeasonResults, audience: Audience) -> Post:
    t = audience.t
    text = lines(
        "### 🏆 " + t("Season {season} is over.", season=results.season.number),
        *(rank_line(t, Measure.BALANCE, rank) for rank in results.ranks if rank.place <= PODIUM),
        t("Everyone starts afresh with {chips}.", chips=results.season.chips),
        small(t("Only those who played this season are ranked.")),
    )
    return Post(results.channel_id, text)


@post_for.register
def _week(results: WeekResults, audience: Audience) -> Post:
    t, champions, boards = audience.t, results.champions, results.boards
    monday_noon = round(results.began.timestamp()) + DAY_SECONDS // 2  # still Monday for nearly every reader
    crowned = {champion.account_id for champion in champions}
    runners_up = [rank for rank in boards[Measure.NET_BETS] if rank.account_id not in crowned and rank.place > 1]
    others = (_leaders_line(t, measure, boards[measure]) for measure in OTHER_HONOURS if boards[measure])
    text = lines(
        "### 🏆 " + t("Honours for the week of {date}", date=f"<t:{monday_noon}:D>"),
        *(_champion_line(t, champion) for champion in champions),
        None if champions else t("Nobody played the {hands} hands that it takes to be champion.", hands=HANDS_TO_RANK),
        *(rank_line(t, Measure.NET_BETS, rank) for rank in runners_up),
        *others,
        small(t("The champion has the best net, in initial bets, over their first {most} hands.", most=HANDS_COUNTED)),
    )
    return Post(results.channel_id, text)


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
