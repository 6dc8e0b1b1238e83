import pytest

from bot.demo.chart import chart_move
from domain import PRESETS
from domain.game.hand import HAND_MOVES, Hand, Move
from domain.odds import strategy_chart


@pytest.mark.parametrize(
    ("cards", "upcard", "barred", "move"),
    [
        ("TS 6H", "6D", "split", "stand"),
        ("TS 6H", "7D", "split", "hit"),
        ("TS 6H", "AD", "split", "surrender"),
        ("TS 4H 2C", "KD", "split surrender double", "hit"),
        ("KS QH", "6D", "", "stand"),
        ("8S 8H", "9D", "", "split"),
        ("8S 8H", "5D", "split", "stand"),
        ("2S 2H", "5D", "split", "hit"),
        ("AS AH", "TD", "", "split"),
        ("AS AH", "TD", "split", "hit"),
        ("AS 7H", "4D", "split", "double"),
        ("AS 3H 4C", "4D", "split double", "stand"),
        ("6S 5H", "2D", "split double", "hit"),
        ("AS 5H", "2D", "split double hit", "stand"),
    ],
)
def test_a_hand_is_looked_up_with_what_to_do_when_the_best_move_is_barred(cards, upcard, barred, move):
    allowed = set(HAND_MOVES) - set(map(Move, barred.split()))
    assert chart_move(strategy_chart(PRESETS["vegas"]), Hand(tuple(cards.split())), upcard, allowed) == move
