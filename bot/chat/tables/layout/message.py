"""The table's message."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.layout.components import TEXT_LIMIT, Component, Drawing, container, gallery, separator, text
from bot.chat.layout.hands import Faces
from bot.chat.layout.markup import length, lines
from bot.chat.tables.layout.notes import Notes
from bot.chat.tables.layout.rows import foot_rows, insurance_row
from bot.chat.tables.layout.seats import Names, SeatText, featured
from bot.locales import Language
from domain.game.round import Stage
from domain.ids import TableId
from domain.names import MAX_NAME
from domain.table.round_view import BoxView
from domain.table.view import TableView

PICTURE_FILE = "table.jpg"
_ROOMY_SEATS, _SHORT_NAME = 4, 8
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


def table_message(table_id: TableId, view: TableView, style: Style) -> Drawing:
    """A crowded table gives up its card pictures first, and then its names, to stay inside Discord's limit."""
    name_length = MAX_NAME if len(view.seats) <= _ROOMY_SEATS else _SHORT_NAME
    attempts: list[tuple[Faces, int]] = [(style.faces, name_length), ({}, _SHORT_NAME), ({}, 0)]
    for faces, name_length in attempts if style.names else attempts[-1:]:
        parts = _parts(table_id, view, style, faces, Names(style.language, name_length))
        if length("".join([part.get("content", "") for part in parts])) <= TEXT_LIMIT:
            break
    return Drawing(container(_colour(view), [*parts, *foot_rows(table_id, view, style.language, hints=style.hints)]))


def notice_message(notice: str) -> Drawing:
    """In place of a table that cannot be drawn."""
    return Drawing(container(_GREY, [text(notice)]))


def _parts(table_id: TableId, view: TableView, style: Style, faces: Faces, names: Names) -> list[Component]:
    t, round = style.language, view.round
    seats = SeatText(t, faces, names)
    notes = Notes(view, t, names, seats)
    picture = [gallery(PICTURE_FILE, style.picture)] if style.picture else []
    on_felt = bool(picture) and not view.closure
    large = featured(round) if round else None

    title = f"## 🏆 {t('Blackjack night')}" if view.heat else f"## 🎩 {t('Blackjack')}"
    parts = list(picture) if on_felt else [text(seats.dealer(round, view.terms.rules) if round else title)]
    if round and round.stage is Stage.INSURANCE:
        parts += [text(notes.insurance()), insurance_row(table_id, view, round, t)]
    elif round and not on_felt:
        parts.append(separator())
    if round and large:
        parts.append(text(seats.large(large, round, against=on_felt)))
    others = _beside_the_felt(view, large, seats) if on_felt else _other_seats(view, large, seats)
    if below := lines(*others, notes.remarks(round) if round else None):
        parts += [separator(), text(below)] if others and large else [text(below)]

    if view.closure:
        ending = lines(notes.ranking(pictured=bool(picture)), style.link_commands(notes.farewell()))
        return [*parts, separator(), *picture, text(lines(ending, style.notice, notes.small_print()))]
    # A phone has no room for a third rule, nor for a second at a crowded table.
    if not (on_felt or (others and large) or len(others) > _ROOMY_SEATS):
        parts.append(separator())
    return [*parts, text(lines(notes.next(captioned=not (large or on_felt)), style.notice, notes.small_print()))]


def _beside_the_felt(view: TableView, large: BoxView | None, seats: SeatText) -> list[str]:
    """The hands that are being decided, or else the results, are text too, in case the picture is slow to load."""
    if view.round is None or large:
        return []
    if deciding := [seats.brief(box) for box in view.round.boxes if box.to_act]:
        return [seats.upcard(view.round), *deciding]
    return [seats.results(view.round)]


def _other_seats(view: TableView, large: BoxView | None, seats: SeatText) -> list[str]:
    boxes, seat_of = view.round.boxes if view.round else (), {seat.member: seat for seat in view.seats}
    shown = []
    for box in boxes:
        seat = seat_of.pop(box.member, None)
        if box is not large:
            shown.append(seats.brief(box) if large else seats.line(box, seat))
    return shown if view.closure else [*shown, *map(seats.without_cards, seat_of.values())]


def _colour(view: TableView) -> int:
    if view.closure:
        return _GOLD if view.round else _GREY
    return _GREEN if view.revealing or (view.round and view.round.stage is not Stage.OVER) else _BLUE
