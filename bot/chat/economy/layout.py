"""Leaderboards, ledger lines, settings and import previews in words."""

from collections.abc import Callable, Sequence

from bot import locales
from bot.chat.layout.markup import bold, countdown, dots, lines, plain, shortened, small
from bot.chat.tables.layout.text import MEDALS
from bot.economy.importing import Difference
from bot.economy.store.leaderboards import Board, Measure, Page, Period, Rank
from bot.economy.store.statements import Line
from bot.ledger.store.ledger import Kind
from bot.ledger.store.tallies import HANDS_FOR_A_WIN_RATE
from bot.locales import N_, Language
from domain.names import MAX_NAME
from domain.server_settings import ServerSettings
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


def how_to_get_chips(t: Language, house: ServerSettings) -> str:
    if house.daily:
        return t("Need more? /daily gives you {chips} once a day, from midnight UTC.", chips=house.daily)
    return t("Need more? A moderator can give you some with /casino chips.")


def channels_text(channel_ids: Sequence[int]) -> str:
    return " ".join(f"<#{channel_id}>" for channel_id in channel_ids)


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
    needs = t("A win rate counts from {hands} hands.", hands=HANDS_FOR_A_WIN_RATE)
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
