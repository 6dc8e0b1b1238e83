"""What everyone may see, and which buttons are on."""

import pytest

from domain.game.hand import HAND_MOVES
from tests.domain.table.sitting import Sitting


def dealt(cards, *names, **rules):
    game = Sitting(cards, **rules)
    game.deal_in(*names or ["ann"])
    return game


def shown(game):
    """The first box's hands, as cards and points."""
    return [(hand.cards, hand.total and hand.total.points) for hand in game.view().round.boxes[0].hands]


def test_the_hole_card_is_hidden_until_the_round_is_over():
    game = dealt("TS 9D 8S KH")
    dealer = game.view().round.dealer
    assert (dealer.cards, dealer.total.points) == (("9D", None), 9)
    game.stand("ann")
    assert game.view().round.dealer.cards == ("9D", "KH")


def test_with_no_hole_card_the_dealer_shows_one_card():
    assert dealt("TS 9D 8S", rules="european").view().round.dealer.cards == ("9D",)


def test_while_insurance_is_asked_a_dealers_natural_looks_like_any_ace():
    assert dealt("TS AD 8S KH").view() == dealt("TS AD 8S 5H").view()


@pytest.mark.parametrize(
    ("cards", "free", "offered"),
    [
        ("8S 9D 8H KH", 100, {"hit", "stand", "double", "split", "surrender"}),
        ("8S 9D 8H KH", 99, {"hit", "stand", "surrender"}),
        ("8S 9D 7H KH", 100, {"hit", "stand", "double", "surrender"}),
        ("8S AD 8H KH", 50, {"insure", "decline"}),
        ("8S AD 8H KH", 49, {"decline"}),
        ("AS 9D KH KS", 100, set()),
    ],
)
def test_only_legal_moves_that_the_player_can_afford_are_offered(cards, free, offered):
    assert dealt(cards).view(ann=free).round.offered == offered


def test_at_a_face_down_table_every_move_of_the_rules_stays_on():
    assert dealt("8S 9D 7H KH", face_down=True).view(ann=0).round.offered == set(HAND_MOVES)
    assert dealt("8S 9D 7H KH", rules="european", face_down=True).view().round.offered == set(HAND_MOVES) - {
        "surrender"
    }


@pytest.mark.parametrize(
    ("move", "drawn", "hands"),
    [
        ("stand", "", [((None, None), None)]),
        ("surrender", "", [((None, None), None)]),
        ("hit", "4C", [((None, None, "4C"), None)]),
        ("hit", "5C", [(("8S", "8H", "5C"), 21)]),
        ("hit", "6C", [(("8S", "8H", "6C"), 22)]),
        ("double", "2C", [(("8S", "8H", "2C"), 18)]),
        ("split", "2C", [(("8S", "2C"), 10), (("8H",), 8)]),
    ],
)
def test_face_down_cards_are_turned_by_a_bust_a_double_a_split_or_21(move, drawn, hands):
    game = dealt(f"8S TS 9D 8H TH KH {drawn}", "ann", "bob", rules="pitch")
    game.play("ann", move)
    assert shown(game) == hands


def test_face_down_cards_are_turned_at_the_settlement():
    game = dealt("8S 9D 8H KH", rules="pitch")
    game.stand("ann")
    assert shown(game) == [(("8S", "8H"), 16)]


@pytest.mark.parametrize(("low", "drawn"), [("2S 3S", "2C 4C 9C"), ("5S 6S", "TC")], ids=["to 20", "to 21"])
def test_at_a_face_down_table_a_hand_that_the_clock_hit_looks_like_one_that_it_stood(low, drawn):
    def timed_out(hand):
        first, second = hand.split()
        game = dealt(f"{first} TS 9D {second} TH KH {drawn}", "ann", "bob", rules="pitch")
        game.wait(30)
        return game

    assert len(timed_out(low).table.round.boxes[0].hands[0].cards) > 2
    assert timed_out(low).view() == timed_out("KS 9S").view()


def test_each_seat_shows_its_free_chips():
    game = dealt("8S TS 9D 8H TH KH", "ann", "bob")
    view = game.view(ann=400, bob=900)
    assert [seat.chips for seat in view.seats] == [box.chips for box in view.round.boxes] == [400, 900]


@pytest.mark.parametrize(
    ("hand", "offered", "free"),
    [
        ("5S 9D 5H", {"hit", "stand", "double", "split"}, {"double", "split"}),
        ("8S 9D 8H", {"hit", "stand", "split"}, {"split"}),
        ("TS 9D TH", {"hit", "stand"}, set()),
    ],
)
def test_a_free_move_is_offered_as_free_even_without_chips(hand, offered, free):
    round = dealt(f"{hand} KH", free_bets=True, surrender="none").view(ann=0).round
    assert (round.offered, round.free_moves) == (offered, free)


def test_at_a_face_down_table_only_its_player_is_told_that_a_move_is_free():
    game = dealt("5S 9D 6H KH", free_bets=True, face_down=True)
    assert (game.view().round.free_moves, game.private("ann").free_moves) == (set(), {"double"})
    assert game.private("ann").hands[0].cards == ("5S", "6H")
    assert game.private("bob").hands == ()
