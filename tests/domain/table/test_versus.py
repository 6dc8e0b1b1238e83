"""Showdown and the bank at a table: whatever is dealt and pressed, no chip goes astray and no hidden card shows."""

from dataclasses import replace
from random import Random

import msgspec
import pytest

from domain.game.cards import DECK
from domain.game.hand import Move
from domain.game.round import Game
from domain.game.versus import Bank
from domain.refusal import Refusal
from domain.table.commands import Play
from domain.table.events import HeatEnded
from domain.table.state import Heat
from domain.table.view import public_view
from tests.domain.table.sitting import NAMES, PLAYERS, Sitting, refused

STACK = 1000


def heat(game, players, *shoes, rounds=6, **more):
    return Sitting(*shoes, game=game, heat=Heat(rounds, STACK, **more), players=NAMES[:players], reveal=True)


def chips_at(table):
    return sum(entrant.stack for entrant in table.heat.entrants) + table.stakes().total()


def do_anything(game, random):
    name, luck = random.choice(game.to_act if game.to_act and random.random() < 0.8 else NAMES), random.random()
    if luck < 0.15:
        game.wait(random.choice([1, 5, 61]))
    elif luck < 0.16:
        game.leave(name)
    elif not game.to_act:
        game.bet(name, amount=random.choice([1, 10, 125, 250, 500, 5000]))
    elif luck < 0.35:
        game.do(Play(PLAYERS[name].member, Move.OPEN, game.table.round_number, 0, seat=random.randrange(8)))
    else:
        game.play(name, random.choice(["hit", "stand", "stand", "double"]))


@pytest.mark.parametrize("kind", [Game.SHOWDOWN, Game.BANK])
def test_the_chips_always_sum_to_what_they_began_as_and_no_stack_goes_under_zero(kind):
    for seed in range(60):
        random = Random(seed)
        players = random.randint(2, 8)
        game = heat(kind, players, " ".join(random.choices(DECK, k=200)), rounds=16)
        while not game.table.closure:
            try:
                do_anything(game, random)
            except Refusal:
                continue
            assert chips_at(game.table) == players * STACK, f"seed {seed}"
            assert min(entrant.stack for entrant in game.table.heat.entrants) >= 0, f"seed {seed}"
        assert (game.gains, len(game.happened(HeatEnded))) == ({}, 1)


def with_other_hidden_cards(table, random):
    """The same table, but for the cards that no rule has shown, which may now make any total."""
    round, boxes = table.round, []
    for index, box in enumerate(round.boxes):
        (hand,), showing = box.hands, round.cards_showing(index)
        cards = (*hand.cards[:showing], *random.choices(DECK, k=len(hand.cards) - showing))
        boxes.append(msgspec.structs.replace(box, hands=(msgspec.structs.replace(hand, cards=cards),)))
    other = msgspec.structs.replace(round, boxes=tuple(boxes))
    is_shown_alike = all(round.cards_showing(box) == other.cards_showing(box) for box in range(len(boxes)))
    return replace(table, round=other) if is_shown_alike else None


@pytest.mark.parametrize("kind", [Game.SHOWDOWN, Game.BANK])
def test_the_public_view_is_the_same_whatever_the_hidden_cards_are(kind):
    compared = 0
    for seed in range(60):
        random = Random(seed)
        game = heat(kind, random.randint(2, 5), " ".join(random.choices(DECK, k=200)), rounds=2)
        while not game.table.closure:
            try:
                do_anything(game, random)
            except Refusal:
                continue
            if game.table.live_round and (other := with_other_hidden_cards(game.table, random)):
                assert public_view(other, {}) == game.view(), f"seed {seed}"
                compared += 1
    assert compared > 300


@pytest.mark.parametrize("kind", [Game.SHOWDOWN, Game.BANK])
def test_a_hit_that_busts_looks_and_is_timed_like_one_that_does_not(kind):
    views = []
    for third_card in "2C", "KC":
        game = heat(kind, 2, f"TS 9H 3S 8H {third_card}")
        game.wait(game.table.deadline)
        game.play(game.to_act[0], "hit")
        views.append(game.view())
    assert views[0] == views[1]


def test_a_duel_ends_once_one_player_cannot_be_caught():
    game = heat(Game.SHOWDOWN, 2, "TS 9H TD 8H 9H TS 8H TD " * 3, duel=True)
    while not game.table.closure:
        game.stand(game.to_act[0]) if game.to_act else game.wait(1)
    assert (game.table.round_number, [one.chips for one in game.view().standings]) == (4, [1400, 600])


def test_a_bet_is_capped_so_that_the_banker_can_pay_it_double():
    game = heat(Game.BANK, 3)
    bettor = next(seat.name for seat in game.view().seats if not seat.banker)
    assert game.private(bettor).limits == (10, 250)
    with refused("250"):
        game.bet(bettor, amount=251)
    with refused("bank"):
        game.bet(next(seat.name for seat in game.view().seats if seat.banker))


def test_everyone_banks_in_turn():
    game, bankers = heat(Game.BANK, 3), []
    while not game.table.closure:
        game.wait(1)
        if isinstance(game.table.round, Bank) and len(bankers) < game.table.round_number:
            bankers.append(game.players[-1].name)
        if game.to_act:
            game.play(game.to_act[0], game.table.round.clock_move(game.table.round.to_act[0]))
    assert (sorted(bankers[:3]), bankers[3:]) == (NAMES[:3], bankers[:3])


def test_the_bets_of_a_final_hand_are_secret_until_the_deal():
    views = []
    for amount in 100, 900:
        game = heat(Game.HOUSE, 2, "TS 9H 7D TD 8H TC", rounds=1)
        game.bet("ann", amount=amount)
        views.append(game.view())
    assert views[0] == views[1]
    assert [seat.secret_bet for seat in views[0].seats] == [True, False]
    game.bet("bob")
    assert sorted(box.staked for box in game.view().round.boxes) == [100, 900]
