"""The dealer's cards come one at a time, and the clocks wait for them."""

import pytest

from domain.table.state import Closure, Heat, Phase
from tests.domain.table.sitting import Sitting, pushes


def settled(draws, **table):
    """Ann stands on 18 against 6 and 2."""
    game = Sitting(f"TS 6D 8S 2D {draws}", reveal=True, **table)
    game.bet("ann", side={"bust": 10} if game.table.terms.rules.decks > 3 else {})
    game.deal()
    game.stand("ann")
    return game


@pytest.mark.parametrize(
    ("draws", "steps"), [("TC", [2, 3]), ("2C TC", [2, 3, 4]), ("2C 2H 2S AC 2C", [2, 6, 7])], ids=["1", "2", "5"]
)
def test_the_draws_are_merged_to_fit_in_four_edits_and_the_next_clock_starts_after_them(draws, steps):
    game = settled(draws)
    assert [len(frame.round.dealer.cards) for frame in game.frames()] == steps
    assert game.table.result_at == len(steps)
    game.bet("bob")
    assert game.clock == (Phase.BETTING, len(steps) + 20)


@pytest.mark.parametrize("table", [{}, {"rules": "pitch"}, {"decks": 1, "penetration": 11}])
def test_until_the_card_that_decides_it_a_win_looks_like_a_loss(table):
    win, loss = settled("4C TC", **table), settled("4C 9C", **table)
    assert (win.gains["ann"] > 0, loss.gains["ann"] < 0) == (True, True)
    early, last = slice(0, 2), 2
    assert win.frames(ann=900 + win.gains["ann"])[early] == loss.frames(ann=900 + loss.gains["ann"])[early]
    shown = win.frames(ann=900 + win.gains["ann"])[last]
    assert (shown.revealing, shown.round.boxes[0].result) == (True, None)
    assert shown.round.boxes[0].chips == 900 - win.table.round.boxes[0].staked


def test_a_frame_does_not_tell_how_many_cards_are_to_come():
    frames = [settled(draws, decks=1, penetration=11).frames()[0] for draws in ("TC", "4C TC")]
    assert frames[0].shoe == frames[1].shoe
    assert (frames[0].shoe.cards_left, frames[0].shoe.spent) == (48, False)


def test_a_knockout_and_the_end_of_a_heat_are_not_given_away():
    def all_in(last_card):
        game = Sitting(f"TS TH 6D 8S 9H 2D 4C {last_card}", reveal=True, heat=Heat(3, 200), players=["ann", "bob"])
        game.bet("ann", amount=200)
        game.bet("bob")
        game.bet("bob", amount=30)
        game.stand("ann", "bob")
        return game

    out, still_in = all_in("9C"), all_in("TC")
    assert (out.table.closure, still_in.table.closure) == (Closure.FINISHED, None)
    assert out.frames()[:2] == still_in.frames()[:2]


def test_neither_a_bet_nor_a_call_for_the_deal_cuts_the_reveal_short():
    game = Sitting(pushes(1, 1), reveal=True)
    game.deal_in("ann")
    game.stand("ann")
    game.deal_in("ann")
    assert (game.table.round_number, game.clock) == (1, (Phase.RESULT, 5))
    game.wait(1)
    game.deal()
    assert game.table.round_number == 2
