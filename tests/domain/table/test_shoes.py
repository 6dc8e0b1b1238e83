"""A shoe's life at a table: its commitment, its cut card, its refills and the telling of its secret."""

from domain.game.cards import DECK
from domain.game.hand import Move
from domain.game.shoe import commitment
from domain.table.commands import Bet
from domain.table.events import RoundSettled, ShoeOpened, ShoeRetired
from tests.domain.table.sitting import ANN, BOB, NAMES, Sitting, pushes


def test_a_shoe_is_committed_to_before_its_bets_and_salted_by_them():
    game = Sitting(pushes(2))
    promised = game.view().next_commitment
    game.do(Bet(ANN, ticket=111, amount=100))
    game.do(Bet(BOB, ticket=222, amount=100))
    game.do(Bet(ANN, ticket=333, amount=50))
    game.deal()
    assert game.happened(ShoeOpened) == [ShoeOpened(1, promised, "333,222")]
    assert game.view().shoe.commitment == promised != game.view().next_commitment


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
    assert commitment(retired.secret) == game.view().shoe.commitment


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
    cards = split_and_hit_to_the_end(game)
    assert sorted(cards[48:52]) == sorted(first_round)
    assert (game.view().shoe.fresh, game.view().shoe.spent) == (True, True)
