"""The hands that are asked, their figures, and the reason that is given."""

from random import Random

import pytest

from domain.coach.questions import BET, Reason, why
from domain.game.cards import parse_cards, value
from domain.game.hand import HAND_MOVES, Hand, Move
from domain.refusal import Refusal
from tests.domain.coach.lessons import question, questions, strategy, syllabus


@pytest.mark.parametrize(
    ("cards", "without", "row", "advice"),
    [
        ("TS 2H 4D", "", "12", "stand"),
        ("2S 3H 4D", "", "5-8", "hit"),
        ("TS 9H 4D", "", "18+", "stand"),
        ("AS 7H 4D", "", "A,7", "double"),
        ("AS 3H 4C 4D", "double", "A,7", "stand"),
        ("KS QH 6D", "", "10,10", "stand"),
        ("8S 8H 6D", "", "8,8", "split"),
        ("8S 8H TD", "split", "16", "surrender"),
        ("8S 8H TD", "split surrender", "16", "hit"),
        ("2S 2H 6D", "split", "5-8", "hit"),
    ],
)
def test_the_chart_is_read_among_the_moves_on_offer(cards, without, row, advice):
    *hand, upcard = parse_cards(cards)
    moves = [move for move in HAND_MOVES if move not in without.split()]
    cell, advised = strategy().look_up(Hand(tuple(hand)), upcard, moves)
    assert (cell.row, cell.upcard, advised) == (row, value(upcard), advice)


def test_every_cell_of_the_chart_can_be_practised():
    rows = {label: set(plays) for section in strategy().paid for label, plays in section}
    assert len(syllabus()) == 10 * len(rows)
    assert all(cell.play in rows[cell.row] for cell in syllabus())


def test_a_hand_whose_exact_cards_overrule_the_chart_is_not_asked():
    assert question("2S TH 4D") is None
    assert question("3S 9H 4D").ranked[0] is Move.STAND


def test_the_figures_are_those_of_the_exact_cards():
    sixteen = question("6S TH 7D")
    assert sixteen.bust_risk == pytest.approx((23 + 23 + 24 + 24 + 95) / 309)
    assert question("AS 7H 7D").improves == pytest.approx((23 + 24 + 24) / 309)


@pytest.mark.slow
def test_the_chance_that_standing_wins_agrees_with_what_standing_is_worth():
    """Below 17 a paid hand cannot push, and a free hand is worth just its chance to win."""
    for asked in questions():
        if asked.total.points < 17:
            assert (2 * asked.stand_wins - 1) * BET == pytest.approx(asked.chips[Move.STAND], abs=0.51)
    free = [asked for asked in questions("free-bet") if asked.cell.free]
    assert len(free) > 500
    for asked in free:
        assert asked.stand_wins * BET == pytest.approx(asked.chips[Move.STAND], abs=0.51)


@pytest.mark.slow
def test_a_free_hand_has_advice_of_its_own():
    assert question("7S TH 7D", "free-bet").ranked[0] is Move.STAND
    assert question("7S TH 7D", "free-bet", free=True).ranked[0] is Move.HIT


def test_a_hand_is_dealt_in_any_suits_but_no_card_twice():
    randomness = Random(1)
    dealt = [question("8S 8H 8D").dealt(randomness) for _ in range(100)]
    assert all(len({*one.cards, one.upcard}) == 3 for one in dealt)
    assert {card for one in dealt for card in one.cards} == {"8S", "8H", "8D", "8C"}


def test_a_move_that_is_not_on_offer_is_refused():
    with pytest.raises(Refusal, match="not allowed"):
        question("6S TH 7D").cost(Move.SPLIT)


@pytest.mark.parametrize(
    ("cards", "made", "reason"),
    [
        ("6S TH TD", "hit", Reason.CUT_THE_LOSS),
        ("4S TH TD", "surrender", Reason.LOSES_LESS_THAN_HALF),
        ("TS TH 6D", "surrender", Reason.TOO_GOOD_TO_SURRENDER),
        ("8S 8H 7D", "stand", Reason.BETTER_AS_TWO),
        ("TS TH 6D", "split", Reason.BETTER_AS_ONE),
        ("5S 6H 6D", "double", Reason.WINS_WITH_ONE_CARD),
        ("3S TH 9D", "double", Reason.LOSES_WITH_ONE_CARD),
        ("4S 5H 2D", "double", Reason.ONE_CARD_IS_TOO_LIMITING),
        ("5S TH 6D", "hit", Reason.LET_THE_DEALER_BUST),
        ("7S TH 9D", "hit", Reason.TOO_LIKELY_TO_BUST),
        ("AS 7H 7D", "hit", Reason.HARD_TO_IMPROVE),
        ("AS 7H 9D", "stand", Reason.CANNOT_BUST),
        ("6S TH 7D", "stand", Reason.WORTH_THE_RISK),
    ],
)
def test_the_reason_answers_the_move_that_was_made(cards, made, reason):
    assert why(question(cards), Move(made)).reason is reason


@pytest.mark.slow
def test_free_moves_are_explained_as_free():
    assert why(question("4S 5H TD", "free-bet"), Move.HIT).reason is Reason.FREE_DOUBLE
    assert why(question("8S 8H 7D", "free-bet"), Move.HIT).reason is Reason.FREE_SPLIT
