"""Which picture a table has, and the same in words for those who cannot see it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.art.scenes import Felt, Seat
from bot.chat.layout.markup import dots, length, shortened
from bot.chat.layout.rules import side_bet_name
from bot.chat.tables.layout.seats import wager_results
from bot.locales import Language
from domain.game.cards import show_card
from domain.game.round import Game
from domain.table.round_view import BoxView, HandView
from domain.table.state import Look
from domain.table.view import TableView

_LONGEST_DESCRIPTION = 1024


class Picture(NamedTuple):
    draw: Callable[[], bytes]
    """It loads Pillow and takes a few milliseconds, so it is for a worker."""
    description: str


def picture_of(view: TableView, t: Language) -> Picture | None:
    if view.closure:
        return _evening(view, t) if view.evening and not view.mode.private else None
    return _felt(view, t) if view.terms.look is Look.FELT and view.terms.game is Game.HOUSE else None


def _felt(view: TableView, t: Language) -> Picture:
    round, rules = view.round, view.terms.rules
    boxes = round.boxes if round else ()
    dealt_in = {box.member for box in boxes}
    seats = [
        Seat(box.name, box.hands, box.staked - box.insurance, box.chips, box.net, box.to_act, _other_wagers(t, box))
        for box in boxes
    ]
    seats += [Seat(seat.name, (), seat.bet, seat.chips) for seat in view.seats if seat.member not in dealt_in]
    motto = dots(
        t("blackjack pays {odds}", odds=rules.blackjack_pays),
        t("dealer hits soft 17") if rules.hit_soft_17 else t("dealer stands on 17"),
    )
    felt = Felt(motto.upper(), round.dealer if round else None, tuple(seats))
    dealer = t("Dealer: {hand}", hand=_hand_in_words(round.dealer)) if round and round.dealer else t("Blackjack")
    return Picture(partial(_draw_felt, felt), _joined(dealer, *(_seat_in_words(t, seat) for seat in seats)))


def _other_wagers(t: Language, box: BoxView) -> tuple[str, ...]:
    insurance = [t("insurance {chips}", chips=box.insurance)] if box.insurance else []
    placed = (*insurance, *(f"{side_bet_name(t, bet.kind)} {t.number(bet.amount)}" for bet in box.side_bets))
    return tuple(wager_results(t, box)) or placed


def _evening(view: TableView, t: Language) -> Picture:
    nets = [(visitor.player.name, visitor.net) for visitor in view.evening]
    title, subtitle = t("The evening's results"), t.plural("{count} round", "{count} rounds", view.round_number)
    description = _joined(title, *(f"{name}: {t.signed(net)}" for name, net in nets))
    return Picture(partial(_draw_evening, title, subtitle, nets), description)


def _hand_in_words(hand: HandView) -> str:
    cards = " ".join(show_card(card) if card else "?" for card in hand.cards)
    return f"{cards} ({hand.total.points})" if hand.total else cards


def _seat_in_words(t: Language, seat: Seat) -> str:
    money = t("bet {chips}", chips=seat.bet) if seat.net is None else t.signed(seat.net)
    return f"{seat.name}: {', '.join([*map(_hand_in_words, seat.hands), money, *seat.other_wagers])}"


def _joined(*parts: str) -> str:
    text = "; ".join(parts)
    return shortened(text, _LONGEST_DESCRIPTION - 1 - min(length(text) - len(text), _LONGEST_DESCRIPTION // 2))


def _draw_felt(felt: Felt) -> bytes:
    from bot.art.felt import draw_felt

    return draw_felt(felt)


def _draw_evening(title: str, subtitle: str, nets: list[tuple[str, int]]) -> bytes:
    from bot.art.honours import draw_evening

    return draw_evening(title, subtitle, nets)
