"""Leaderboards, ledger lines, settings and import previews in words."""

from collections.abc import Callable, Sequence

from bot.chat.layout.markup import MEDALS, bold, countdown, dots, lines, plain, shortened, small
from bot.economy.boards import Board, Measure, Page, Period, Rank
from bot.economy.importing import Difference
from bot.economy.ledger_lines import Line
from bot.ledger.postings import Kind
from bot.ledger.tally import HANDS_TO_RANK
from bot.locales import N_, Language
from domain.names import MAX_NAME
from domain.table.events import Cause

MEASURES = {
    Measure.BALANCE: N_("Balance"),
    Measure.NET: N_("Net winnings"),
    Measure.WIN_RATE: N_("Win rate"),
    Measure.BIGGEST_WIN: N_("Biggest win"),
    Measure.NATURALS: N_("Naturals"),
    Measure.NIGHTS: N_("Nights won"),
}
PERIODS = {
    Period.WEEK: N_("This week"),
    Period.SEASON: N_("This season"),
    Period.LAST_SEASON: N_("Last season"),
    Period.ALL: N_("All time"),
}
_KINDS: dict[str, str] = {
    Kind.START: N_("starting chips"),
    Kind.DAILY: N_("daily chips"),
    Kind.TOP_UP: N_("top-up"),
    Kind.PRIZE: N_("prize"),
    Kind.GIFT: N_("gift"),
    Kind.TIP: N_("tip"),
    Kind.GIVE: N_("given"),
    Kind.TAKE: N_("taken"),
    Kind.SET: N_("balance set"),
    Kind.IMPORT: N_("import"),
    Kind.SEASON: N_("new season"),
    Kind.ERASURE: N_("erasure"),
    Cause.BET: N_("bet placed"),
    Cause.RAISE: N_("double, split or insurance"),
    Cause.REFUND: N_("refund"),
    Cause.SETTLEMENT: N_("payout"),
}
DIFFERENCES_SHOWN = 10


def rank_line(t: Language, measure: Measure, rank: Rank, name: str) -> str:
    if measure is Measure.WIN_RATE:
        score = t.percent(rank.score)
    else:
        score = t.signed(int(rank.score)) if measure is Measure.NET else t.number(int(rank.score))
    return dots(f"{MEDALS.get(rank.place, '')} `#{rank.place}` {bold(name)}".lstrip(), score)


def leaderboard_text(t: Language, board: Board, page: Page, caller: str, name_of: Callable[[Rank], str]) -> str:
    timeless = board.measure is Measure.BALANCE and board.period is not Period.LAST_SEASON
    title = dots(t("Leaderboard"), t(MEASURES[board.measure]), None if timeless else t(PERIODS[board.period]))
    rows = [rank_line(t, board.measure, rank, name_of(rank)) for rank in page.ranks]
    if page.own:
        own = t("Your rank: {rank}", rank=rank_line(t, board.measure, page.own, caller))
    else:
        own = t("{name} is not ranked here yet.", name=bold(caller))
    needs = t("A win rate counts from {hands} hands.", hands=HANDS_TO_RANK)
    return lines(
        f"### {title}",
        *(rows or [t("Nobody is ranked here yet.")]),
        small(own, needs if board.measure is Measure.WIN_RATE else ""),
    )


def ledger_line(t: Language, line: Line, room: int) -> str:
    """Names and the reason get `room` characters each."""
    erased = t("an erased member")
    holder = line.name or (str(line.user_id) if line.user_id else erased)
    return dots(
        f"{countdown(line.at)} {bold(shortened(holder, room))} {t.signed(line.amount)}",
        t(_KINDS[line.kind]),
        t("by {name}", name=plain(shortened(line.actor_name or erased, room))) if line.actor_id else None,
        f"“{plain(shortened(line.note, room))}”" if line.note else None,
    )


def preview_text(t: Language, changes: Sequence[Difference]) -> str:
    def row(difference: Difference) -> str:
        before = t("new") if difference.before is None else t.number(difference.before)
        name = shortened(difference.name or str(difference.user_id), MAX_NAME)
        return f"- {bold(name)}: {before} → {t.number(difference.after)}"

    count = len(changes)
    return lines(
        t.plural("This file would change {count} balance.", "This file would change {count} balances.", count),
        *map(row, changes[:DIFFERENCES_SHOWN]),
        t("The attached file lists them all.") if count > DIFFERENCES_SHOWN else None,
        small(
            t("Members who are not in the file keep their chips. Undealt bets of those in it are handed back first.")
        ),
    )
