"""A shoe's life at a table: its commitment, its cut card, its refills and the telling of its secret."""

import pytest

from domain.game.cards import DECK
from domain.game.hand import Move
from domain.game.shoe import MOST_SEEDS, commitment, seed_of
from domain.table.commands import Forget, Renew, Seed
from domain.table.events import RoundSettled, ShoeOpened, ShoeRetired
from tests.domain.table.sitting import ANN, BOB, NAMES, Sitting, pushes, refused


def test_a_shoe_is_committed_to_before_its_seeds_and_salted_by_them_alone():
    game = Sitting(pushes(2))
    promised = game.view().next_commitment
    game.do(Seed(BOB.member, "lucky"))
    game.do(Seed(ANN.member, "seven"))
    shown = game.view().next_seeds_hash
    game.deal_in("ann", "bob")
    assert game.happened(ShoeOpened) == [ShoeOpened(1, promised, f"{seed_of('lucky')},{seed_of('seven')}")]
    assert game.view().shoe.commitment == promised != game.view().next_commitment
    assert (game.view().shoe.seeds_hash, game.view().next_seeds_hash) == (shown, None)


def test_a_seed_is_neither_changed_nor_taken_out():
    game = Sitting()
    game.bet("ann")
    game.do(Seed(ANN.member, "first"))
    shown = game.view().next_seeds_hash
    with refused("in the next shoe already"):
        game.do(Seed(ANN.member, "second"))
    game.do(Forget(ANN.member))
    assert game.view().next_seeds_hash == shown is not None


def test_onlookers_cannot_use_up_the_players_seeds():
    game = Sitting()
    game.bet(*NAMES[:8])
    for member in range(1000, 1024):
        game.do(Seed(member, "words"))
    with refused("as many words as it takes"):
        game.do(Seed(2000, "words"))
    for seat in game.table.seats:
        game.do(Seed(seat.player.member, "words"))
    assert len(game.table.next_seeds) == MOST_SEEDS


@pytest.mark.parametrize("stood", [["ann", "bob"], []], ids=["between rounds", "mid-round"])
def test_a_table_from_a_backup_plays_no_more_from_the_shoes_that_it_had(stood):
    game = Sitting(pushes(2))
    game.deal_in("ann", "bob")
    game.bet("ann")
    game.stand(*stood)
    promised = game.view().next_commitment
    game.do(Renew())
    assert (game.seated, game.gains, len(game.happened(ShoeRetired))) == (["ann", "bob"], {"ann": 0, "bob": 0}, 1)
    game.deal_in("ann", "bob")
    assert game.view().shoe.number == 2
    assert game.view().shoe.commitment != promised


def test_the_shoe_lasts_across_rounds_and_is_visibly_reshuffled_after_the_cut_card():
    game = Sitting(pushes(1, 1, 1, 1), pushes(1), decks=1, penetration=25)
    game.bet("ann")
    game.deal()
    seen = []
    for _ in range(5):
        game.stand("ann")
        shoe = game.view().shoe
        seen.append((shoe.number, shoe.cards_left, shoe.fresh, shoe.spent))
        game.bet("ann")
    assert seen == [
        (1, 48, True, False),
        (1, 44, False, False),
        (1, 40, False, False),
        (1, 36, False, True),
        (2, 48, True, False),
    ]


def test_a_secret_is_told_only_once_its_last_round_is_settled():
    game = Sitting(pushes(1), penetration=0)
    game.deal_in("ann")
    assert game.happened(ShoeRetired) == []
    game.stand("ann")
    [retired] = game.happened(ShoeRetired)
    assert commitment(6, retired.secret) == game.view().shoe.commitment


def test_closing_retires_a_shoe_that_has_cards_left():
    game = Sitting(pushes(1))
    game.deal_in("ann")
    game.close("ann")
    assert game.happened(ShoeRetired) == []
    game.stand("ann")
    assert [retired.number for retired in game.happened(ShoeRetired)] == [1]


def split_and_hit_to_the_end(game):
    while round := game.table.live_round:
        index = round.to_act[0]
        game.play(NAMES[index], next(m for m in ("split", "hit", "stand") if round.objection(index, Move(m)) is None))
    return game.happened(RoundSettled)[-1].record.cards.split()


def eight_pairs(spoken_for=()):
    """A whole deck that deals a pair to each of eight players, after the cards that are spoken for."""
    deal = [*(f"{rank}S" for rank in "23456789"), "KS", *(f"{rank}H" for rank in "23456789"), "KH"]
    return " ".join([*spoken_for, *deal, *(card for card in DECK if card not in (*deal, *spoken_for))])


def test_when_the_whole_deck_is_on_the_table_play_goes_on_from_a_fresh_one():
    game = Sitting(eight_pairs(), decks=1)
    game.deal_in(*NAMES[:8])
    cards = split_and_hit_to_the_end(game)
    assert sorted(cards[:52]) == sorted(DECK)
    assert len(set(cards[52:])) == len(cards[52:]) > 0
    assert len(game.happened(ShoeRetired)) == 1


def test_a_shoe_that_runs_out_goes_on_from_the_cards_that_are_not_on_the_table():
    first_round = ["TS", "TH", "TD", "TC"]
    game = Sitting(eight_pairs(first_round), decks=1)
    game.deal_in("ann")
    game.bet(*NAMES[:8])
    game.stand("ann")
    game.wait(4)
    cards = split_and_hit_to_the_end(game)
    assert sorted(cards[48:52]) == sorted(first_round)
    assert (game.view().shoe.fresh, game.view().shoe.spent) == (True, True)
