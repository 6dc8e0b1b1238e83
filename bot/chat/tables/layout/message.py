"""The table's message."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from bot.chat.layout.components import TEXT_LIMIT, Component, container, gallery, separator, text
from bot.chat.layout.hands import GAME_NAMES, GAME_RULES, Faces
from bot.chat.layout.markup import dots, length, lines, small
from bot.chat.tables.layout.notes import Notes
from bot.chat.tables.layout.rows import Rows
from bot.chat.tables.layout.seats import Names, SeatText, featured
from bot.locales import Language
from domain.badges import Feat
from domain.game.round import Game, Stage
from domain.ids import MemberId, TableId
from domain.table.round_view import BoxView
from domain.table.view import TableView

PICTURE_FILE = "table.jpg"
_LONG_NAME, _SHORT_NAME = 14, 8
_GREEN, _GOLD, _BLUE, _GREY = 0x1F8B4C, 0xE5B53A, 0x4A90D9, 0x747F8D


class Style(NamedTuple):
    language: Language
    faces: Faces
    hints: bool = True
    names: bool = True
    """Off when Discord has blocked the message, most likely over a name."""
    notice: str | None = None
    picture: str | None = None
    """The description of the picture that is attached, if one is."""
    link_commands: Callable[[str], str] = str
    badges: Mapping[MemberId, str] = MappingProxyType({})
    earned: tuple[str, Feat] | None = None
    """A player's name, and the badge that the dealer announces with this result."""


def table_message(table_id: TableId, view: TableView, style: Style) -> list[Component]:
    """A crowded table gives up its card pictures first, and then its names, to stay inside Discord's limit."""
    attempts: list[tuple[Faces, int]] = [(style.faces, _LONG_NAME), ({}, _SHORT_NAME), ({}, 0)]
    for faces, name_length in attempts if style.names else attempts[-1:]:
        parts = _parts(view, style, faces, Names(style.language, view, name_length, style.badges))
        if length("".join([part.get("content", "") for part in parts])) <= TEXT_LIMIT:
            break
    # The buttons stand outside the frame, whose padding would wrap them on a phone.
    return [container(_colour(view), parts), *Rows(table_id, view, style.language).on_the_table(hints=style.hints)]


def notice_message(notice: str) -> list[Component]:
    """In place of a table that cannot be drawn."""
    return [container(_GREY, [text(notice)])]


def _parts(view: TableView, style: Style, faces: Faces, names: Names) -> list[Component]:
    t, round = style.language, view.round
    seats = SeatText(t, faces, names)
    notes = Notes(view, t, names, seats)
    picture = [gallery(PICTURE_FILE, style.picture)] if style.picture else []
    on_felt = bool(picture) and not view.closure
    large = featured(round) if round else None
    hands = lines(
        None if on_felt else _heading(view, seats),
        seats.large(large, round, against=on_felt) if round and large else None,
        *(_beside_the_felt(view, large, seats) if on_felt else _other_seats(view, large, seats)),
        notes.remarks(round, style.earned) if round else None,
    )
    if view.closure:
        ending = lines(notes.ranking(pictured=bool(picture)), style.link_commands(notes.farewell()))
        return [text(hands), separator(), *picture, text(lines(ending, style.notice, notes.small_print()))]
    insurance = notes.insurance() if round and round.stage is Stage.INSURANCE else None
    foot = lines(insurance, notes.next(captioned=_has_captions(view) and not (large or on_felt)), style.notice)
    return [*picture, text(lines(hands, foot, notes.small_print()))]


def _heading(view: TableView, seats: SeatText) -> str:
    t, game, round = seats.t, view.terms.game, view.round
    if round and round.dealer:
        return seats.dealer(round.dealer, view.terms.rules)
    if game is Game.HOUSE:
        return f"## 🏆 {t('Blackjack night')}" if view.heat else f"## 🎩 {t('Blackjack')}"
    title = f"⚔️ {t('Duel')}" if view.heat and view.heat.duel else f"🏆 {t(GAME_NAMES[game])}"
    pot = sum(box.staked for box in round.boxes) if round and game is Game.SHOWDOWN else 0
    rules = small(t(GAME_RULES[game])) if view.round_number <= 1 else None
    return lines(f"### {dots(title, t('pot {chips}', chips=pot) if pot else None)}", rules)


def _beside_the_felt(view: TableView, large: BoxView | None, seats: SeatText) -> list[str]:
    """The hands that are being decided, or else the results, are text too, in case the picture is slow to load."""
    if view.round is None or view.round.dealer is None or large:
        return []
    if deciding := [small(seats.brief(box)) for box in view.round.boxes if box.to_act]:
        return [seats.upcard(view.round.dealer), *deciding]
    return [seats.results(view.round)]


def _other_seats(view: TableView, large: BoxView | None, seats: SeatText) -> list[str]:
    boxes, seat_of = view.round.boxes if view.round else (), {seat.member: seat for seat in view.seats}
    shown = []
    for box in boxes:
        seat = seat_of.pop(box.member, None)
        if box is not large:
            shown.append(seats.result(box, seat) if _has_captions(view) else seats.brief(box))
    if large and view.terms.game is Game.HOUSE:
        shown = list(map(small, shown))
    return shown if view.closure else [*shown, *map(seats.without_cards, seat_of.values())]


def _has_captions(view: TableView) -> bool:
    return not (view.live_round or view.revealing)


def _colour(view: TableView) -> int:
    if view.closure:
        return _GOLD if view.round else _GREY
    return _GREEN if view.revealing or (view.round and view.round.stage is not Stage.OVER) else _BLUE
