"""Leaderboards and ledger lines in words."""

from collections.abc import Mapping

from bot.chat.layout.badges import badged
from bot.chat.layout.markup import MEDALS, bold, countdown, dots, lines, plain, shortened, small
from bot.economy.boards import Board, Measure, Page, Period, Rank
from bot.ledger.postings import HANDS_COUNTED, HANDS_TO_RANK, PARTS_OF_A_BET, EntryKind, Line
from bot.locales import N_, Language
from domain.ids import MemberId
from domain.table.events import Cause
from domain.tournament.rating import GAMES_A_DAY

MEASURES = {
    Measure.BALANCE: N_("Balance"),
    Measure.NET: N_("Net winnings"),
    Measure.NET_BETS: N_("Net in bets"),
    Measure.WIN_RATE: N_("Win rate"),
    Measure.BIGGEST_WIN: N_("Biggest win"),
    Measure.NATURALS: N_("Naturals"),
    Measure.NIGHTS: N_("Nights won"),
    Measure.CHALLENGE: N_("Daily challenge"),
    Measure.RATING: N_("Rating"),
}
PERIODS = {
    Period.WEEK: N_("This week"),
    Period.LAST_WEEK: N_("Last week"),
    Period.SEASON: N_("This season"),
    Period.LAST_SEASON: N_("Last season"),
    Period.ALL: N_("All time"),
}
_KINDS: dict[str, str] = {
    EntryKind.START: N_("starting chips"),
    EntryKind.DAILY: N_("daily chips"),
    EntryKind.TOP_UP: N_("top-up"),
    EntryKind.PRIZE: N_("prize"),
    EntryKind.TIP: N_("tip"),
    EntryKind.GIVE: N_("given"),
    EntryKind.TAKE: N_("taken"),
    EntryKind.SET: N_("balance set"),
    EntryKind.IMPORT: N_("import"),
    EntryKind.SEASON: N_("new season"),
    EntryKind.ERASURE: N_("erasure"),
    EntryKind.PURCHASE: N_("purchase"),
    EntryKind.RETURN: N_("refund"),
    EntryKind.STAKE: N_("stake"),
    EntryKind.POT: N_("pot"),
    Cause.BET: N_("bet placed"),
    Cause.RAISE: N_("double, split or insurance"),
    Cause.REFUND: N_("refund"),
    Cause.SETTLEMENT: N_("payout"),
}


def score_text(t: Language, measure: Measure, score: float) -> str:
    match measure:
        case Measure.WIN_RATE:
            return t.percent(score)
        case Measure.NET:
            return t.signed(int(score))
        case Measure.NET_BETS:
            return t("{net} bets", net=t.estimate(score / PARTS_OF_A_BET, signed=True))
        case Measure.CHALLENGE:
            return t.plural("{count} point", "{count} points", int(score))
    return t.number(int(score))


def rank_line(t: Language, measure: Measure, rank: Rank, badge: str | None = None) -> str:
    who = f"{MEDALS.get(rank.place, '')} `#{rank.place}` {badged(bold(rank.name or str(rank.user_id)), badge)}"
    return dots(who.lstrip(), score_text(t, measure, rank.score))


def leaderboard_text(t: Language, board: Board, page: Page, caller: str, badges: Mapping[MemberId, str]) -> str:
    timeless = board.measure in (Measure.BALANCE, Measure.RATING) and board.period is not Period.LAST_SEASON
    title = dots(t("Leaderboard"), t(MEASURES[board.measure]), None if timeless else t(PERIODS[board.period]))
    rows = [rank_line(t, board.measure, rank, badges.get(rank.user_id)) for rank in page.ranks]
    if page.own:
        own = t("Your rank: {rank}", rank=rank_line(t, board.measure, page.own._replace(name=caller)))
    else:
        own = t("{name} is not ranked here yet.", name=bold(caller)) if rows else ""
    notes = {
        Measure.WIN_RATE: t("A win rate counts from {hands} hands.", hands=HANDS_TO_RANK),
        Measure.NET_BETS: t(
            "Each round counts in its own initial bet. It takes {hands} hands a week, and the first {most} count.",
            hands=HANDS_TO_RANK,
            most=HANDS_COUNTED,
        ),
        Measure.RATING: t(
            "From duels and tournaments. Only {count} games a day count against any one member.", count=GAMES_A_DAY
        ),
    }
    return lines(f"### {title}", *(rows or [t("Nobody is ranked here yet.")]), small(own, notes.get(board.measure, "")))


def ledger_line(t: Language, line: Line, room: int) -> str:
    """Names and the reason get `room` characters each."""

    def name(known: str | MemberId | None) -> str:
        return shortened(str(known or t("an erased member")), room)

    by = None
    if line.kind == EntryKind.GIFT:
        other = plain(name(line.other_name or line.other_user_id))
        cause = t("gift to {name}", name=other) if line.amount < 0 else t("gift from {name}", name=other)
    else:
        cause = t(_KINDS[line.kind])
        by = t("by {name}", name=plain(name(line.actor_name))) if line.actor_id else None
    reason = f"“{plain(shortened(line.note, room))}”" if line.note else None
    return lines(
        dots(f"{bold(name(line.name or line.user_id))} {t.signed(line.amount)}", cause),
        small(dots(countdown(line.at), by, reason)),
    )


def waiting_for_hands(t: Language, count: int) -> str | None:
    text = t.plural(
        "{count} balance changes once its hand has been settled.",
        "{count} balances change once their hands have been settled.",
        count,
    )
    return text if count else None
