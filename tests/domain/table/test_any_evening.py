"""Whatever is pressed, in whatever order and under whatever rules, a table keeps its promises."""

from collections import Counter
from dataclasses import replace
from random import Random

import hypothesis
import msgspec
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec import structs

from domain.amounts import Share
from domain.fairness.records import ShoeRecord, shoe_record
from domain.fairness.verify import differences
from domain.game.cards import DECK, total
from domain.game.hand import HAND_MOVES, Move
from domain.game.round import Pace
from domain.game.rules import SEATS, Rules
from domain.game.side_bets import SIDE_BETS
from domain.refusal import Refusal
from domain.table import Context, apply, open_heat, open_table, restart_clock
from domain.table import commands as c
from domain.table.events import ChipsMoved, HeatEnded, MovePlanned, RoundSettled, ShoeOpened, ShoeRetired
from domain.table.flow import solo_terms
from domain.table.playing import is_waiting_for_turn
from domain.table.standings import standings
from domain.table.state import Closure, Heat, Phase, Table, Terms
from domain.table.transition import escrow
from domain.table.view import public_view, reveal_frames
from tests.domain.game.house_rules import random_settings
from tests.domain.table.sitting import PLAYERS

EVERYONE = list(PLAYERS.values())
BALANCE, STACK = 1000, 100
anyone = st.sampled_from(EVERYONE)
seeds = st.integers(0, 2**32)
reached = Counter()


class Evening(RuleBasedStateMachine):
    """One table after another, beside books of its own that are kept from the events alone."""

    @initialize(seed=seeds)
    def begin(self, seed):
        self.random, self.now = Random(seed), 0.0
        self.open()

    def open(self):
        random = self.random
        runs_dry = {"decks": 1, "penetration": 85} if random.random() < 0.25 else {}
        terms = Terms(
            rules=Rules(**random_settings(random) | runs_dry),
            min_bet=random.choice([1, 10]),
            max_bet=500,
            turn_seconds=random.choice([10, 30, 300]),
            pace=random.choice(list(Pace)),
            side_bets=True,
        )
        self.free = {player.account: BALANCE for player in EVERYONE}
        self.reveal, kind, opener = random.random() < 0.5, random.random(), EVERYONE[0].member
        if kind < 0.3:
            players = random.sample(EVERYONE, random.randint(2, SEATS))
            self.table = open_heat(terms, Heat(random.randint(1, 4), STACK), players, self.context())
        else:
            self.table = open_table(solo_terms(terms, opener) if kind > 0.9 else terms, opener, self.context())
        self.staked, self.won = Counter(), Counter()
        self.shoes, self.rounds, self.retired = {}, {}, set()

    def context(self):
        return Context(self.now, self.random.randbytes(32).hex(), balances=dict(self.free), reveal=self.reveal)

    def send(self, command):
        """Whether the command was carried out."""
        before, snapshot = self.table, msgspec.json.encode(self.table)
        try:
            after, events = apply(before, command, self.context())
        except Refusal as refusal:
            assert msgspec.json.encode(before) == snapshot
            assert str(refusal).endswith(".")
            assert before.closure or not isinstance(command, c.Expire | c.Abandon | c.Withdraw | c.Forget | c.Renew)
            reached["refusal"] += 1
            return False
        debits = [event for event in events if isinstance(event, ChipsMoved) and event.free < 0]
        assert sum(not debit.optional for debit in debits) <= 1
        reached["several debits"] += len(debits) > 1
        if short := [debit for debit in debits if self.free[debit.account] + debit.free < 0]:
            assert not any(debit.optional for debit in short), "nobody else's want of chips stops a move"
            reached["too few chips"] += 1
            return False  # as the ledger would say
        self.table = after
        for event in events:
            self.note(event, before)
        self.check_chips()
        self.check_cards()
        self.check_shoes()
        self.check_view()
        return True

    def note(self, event, before):
        match event:
            case ChipsMoved(account, _, free, staked):
                self.free[account] += free
                self.staked[account] += staked
            case ShoeOpened(number, commitment, _):
                assert commitment == public_view(before, {}).next_commitment
                assert self.retired == set(self.shoes)
                self.shoes[number], self.rounds[number] = event, []
            case RoundSettled(number, record, _):
                assert number not in self.retired
                self.rounds[number].append(record)
                assert record.number == self.table.round_number, "no result goes unseen"
                players = [part.player for part in self.table.dealt_in]
                backers = [backing.backer for part in self.table.dealt_in for backing in part.backings]
                nets = [*record.nets, *(backer.net for backer in record.behind)]
                self.won.update({player.account: net for player, net in zip(players + backers, nets, strict=True)})
                reached.update(side.kind for side in record.side_bets)
                reached["backer"] += len(backers)
                reached.update({record.pace, *(move for _, move in record.moves)})
            case ShoeRetired(number, secret):
                assert number not in self.retired
                self.retired.add(number)
                shoe, rules, rounds = self.shoes[number], self.table.terms.rules, tuple(self.rounds[number])
                record = shoe_record(shoe.commitment, secret, shoe.salt, rules, rounds)
                assert differences(msgspec.json.decode(msgspec.json.encode(record), type=ShoeRecord)) == []
            case HeatEnded(closure, _, ranked):
                assert closure is self.table.closure
                reached["podium"] += closure is Closure.FINISHED and ranked[0].decided and not ranked[0].left
            case MovePlanned():
                assert public_view(self.table, self.free).round == public_view(before, self.free).round
                reached["plan"] += 1

    def check_chips(self):
        table = self.table
        assert self.staked == escrow(table)
        assert not (table.closure and table.stakes())
        for account, free in self.free.items():
            assert free + self.staked[account] == BALANCE + (0 if table.heat else self.won[account])
        if table.heat and not table.live_round:
            for standing in standings(table):
                assert 0 <= standing.chips == STACK + self.won[standing.player.account]

    def check_cards(self):
        if (round := self.table.round) is None:
            return
        held = [*round.dealer, *(card for box in round.boxes for hand in box.hands for card in hand.cards)]
        assert Counter(held) == Counter(round.drawn)
        decks = round.rules.decks
        earlier = [past for past in self.rounds[self.table.shoe_number] if past.number != self.table.round_number]
        from_shoe = [*(card for past in earlier for card in past.cards.split()), *round.drawn]
        assert max(Counter(from_shoe[: 52 * decks]).values()) <= decks
        assert max(Counter(round.drawn[: 52 * decks]).values()) <= decks
        reached["refill"] += round.shoe.refills

    def check_shoes(self):
        table = self.table
        assert sum(map(len, self.rounds.values())) == table.round_number - bool(table.live_round)
        assert not (table.live_round and table.shoe_number in self.retired)
        assert not table.closure or self.retired == set(self.shoes)
        assert (table.deadline is None) == (table.closure is not None) == (table.phase is Phase.CLOSED)
        assert (table.phase is Phase.PLAYING) == (table.live_round is not None)

    def check_view(self):
        view = public_view(self.table, self.free)
        shown = msgspec.json.encode(view).decode()
        assert self.table.next_secret not in shown
        assert not self.table.round or self.table.round.shoe.secret not in shown
        if self.table.live_round:
            assert public_view(replace(self.table, round=self.with_other_hidden_cards()), self.free) == view
        for frame in reveal_frames(self.table, self.free) if self.reveal else ():
            assert not (frame.recap or frame.closure or frame.standings or any(box.result for box in frame.round.boxes))

    def with_other_hidden_cards(self):
        round = self.table.round

        shown = [index for index, box in enumerate(public_view(self.table, {}).round.boxes) if box.hands[0].total]
        on_show = {*shown, *(len(round.boxes) + 1 + index for index in shown)}

        def disguise(hand):
            face_down = round.rules.face_down and not self.table.terms.solo
            if not face_down or hand.split or hand.ended_by is Move.DOUBLE or hand.total.points >= 21:
                return hand
            reached["face down"] += 1
            others = ((*self.random.sample(DECK, 2), *hand.cards[2:]) for _ in range(10))
            return structs.replace(
                hand, cards=next((cards for cards in others if total(cards).points < 21), hand.cards)
            )

        return structs.replace(
            round,
            dealer=(round.dealer[0], *self.random.sample(DECK, len(round.dealer) - 1)),
            boxes=tuple(structs.replace(box, hands=tuple(map(disguise, box.hands))) for box in round.boxes),
            drawn=tuple(
                card if place in on_show else self.random.choice(DECK) for place, card in enumerate(round.drawn)
            ),
        )

    def bet_of(self, player, amount, **details):
        return c.Bet(player, amount, self.free[player.account], **details)

    def run_out_clock(self):
        self.now = max(self.now, self.table.deadline)
        assert self.send(c.Expire(self.table.deadline))

    @rule(players=st.integers(1, len(EVERYONE)))
    def a_crowd_bets(self, players):
        if self.table.closure:
            self.open()
        crowd = self.random.sample(EVERYONE, players)
        for player in crowd:
            amount = self.random.choice([1, 15, 15, 40, *c.Repeat, Share(50), Share(100)])
            side = {self.random.choice(SIDE_BETS): 5} if self.random.random() < 0.15 else {}
            self.send(self.bet_of(player, amount, side=side))
        for backer in (player for player in EVERYONE if player not in crowd):
            amount, follows = self.random.choice([15, 15, 15, Share(100)]), self.random.random() < 0.8
            self.send(c.Back(backer, self.random.choice(crowd).member, amount, follows, self.free[backer.account]))

    @rule(decisions=st.sampled_from([1, 3, 10, 40]))
    def the_players_play(self, decisions):
        if self.table.bettors and not self.table.live_round:
            self.run_out_clock()
        for _ in range(decisions):
            if (round := self.table.live_round) is None:
                return
            if is_waiting_for_turn(round, waiting := self.random.choice(self.table.dealt_in)):
                self.send(c.Play(waiting.player.member, self.random.choice(HAND_MOVES), self.table.round_number, 0))
            index = self.random.choice(round.to_act)
            legal = [move for move in Move if round.objection(index, move) is None]
            move = Move.SPLIT if Move.SPLIT in legal and self.random.random() < 0.8 else self.random.choice(legal)
            if Move.DOUBLE in legal and self.table.dealt_in[index].backings:  # rare otherwise, and it debits several
                move = self.random.choice([Move.DOUBLE, Move.DOUBLE, move])
            member = self.table.dealt_in[index].player.member
            press = c.Play(member, move, self.table.round_number, len(self.table.chosen_moves))
            if self.send(press):
                assert not self.send(press), "a double click acts once"
            else:
                assert round.price(index, move), "only the want of chips stops a legal move"

    @rule()
    def a_full_table_plays_two_rounds(self):
        for _ in range(2):
            self.a_crowd_bets(SEATS)
            self.the_players_play(40)

    @rule(player=anyone, move=st.sampled_from(Move), rounds_late=st.integers(0, 1), seen=st.integers(0, 6))
    def someone_presses_any_move(self, player, move, rounds_late, seen):
        entitled = self.table.part_of(player.member) and not rounds_late
        assert not self.send(c.Play(player.member, move, self.table.round_number - rounds_late, seen)) or entitled

    @rule(
        player=anyone, amount=st.integers(-1, 600), name=st.sampled_from([None, "ann", "Zed", " "]), late=st.booleans()
    )
    def someone_bets_anything(self, player, amount, name, late):
        command = self.bet_of(player, amount, typed_name=name, for_round=self.table.round_number + 1 - late)
        assert not self.send(command) or self.table.terms.min_bet <= amount <= self.table.terms.max_bet

    @rule(player=anyone, seed=seeds)
    def something_else_happens(self, player, seed):
        member = player.member
        weights = {
            c.Leave(member): 8,
            c.CallForDeal(member, self.table.round_number + 1): 4,
            c.CallForDeal(member, self.table.round_number): 1,
            c.Withdraw(frozenset({player.account})): 2,
            c.Forget(member): 2,
            c.SitOut(member): 3,
            c.CancelPlan(member): 1,
            c.Seed(member, str(seed)): 2,
            c.Renew(): 1,
            c.Close(member, moderator=False): 2,
            c.Close(member, moderator=True): 1,
            c.Abandon(): 1,
        }
        self.send(*Random(seed).choices(list(weights), list(weights.values())))

    @rule(seconds=st.sampled_from([1, 5, 25]))
    def time_passes(self, seconds):
        self.now += seconds
        if (deadline := self.table.deadline) is not None and deadline <= self.now:
            self.run_out_clock()
            moves = self.table.round and self.table.round.moves
            self.send(c.Expire(deadline))
            assert moves == (self.table.round and self.table.round.moves), "a clock strikes once"

    @rule(downtime=st.sampled_from([0, 3600]))
    def the_bot_restarts(self, downtime):
        self.now += downtime
        self.table = restart_clock(self.table, self.now)
        assert self.table.closure or self.table.deadline > self.now

    @invariant()
    def the_snapshot_holds_the_whole_table(self):
        assert msgspec.json.decode(msgspec.json.encode(self.table), type=Table) == self.table

    @invariant()
    def the_seats_are_told_apart(self):
        players = [seat.player for seat in self.table.seats]
        assert len({one.name for one in players}) == len({one.member for one in players}) == len(players) <= SEATS

    @invariant()
    def a_live_round_waits_for_someone_who_is_there(self):
        if self.table.live_round:
            assert self.table.to_act
            assert all(self.table.seat_of(part.player.member) for part in self.table.to_act)

    def teardown(self):
        """Everyone walks away, and the clocks alone must end the round and close the table."""
        if not hasattr(self, "table"):
            return
        for _ in range(5 * (SEATS + 3)):
            if self.table.closure is None:
                self.run_out_clock()
        assert self.table.closure


@pytest.mark.slow
def test_a_table_keeps_its_promises_whatever_is_pressed():
    reached.clear()
    run_state_machine_as_test(
        Evening,
        settings=settings(
            max_examples=100,
            stateful_step_count=60,
            derandomize=True,
            deadline=None,
            database=None,
            phases=[hypothesis.Phase.generate],  # the seeded dice make shrinking slow and of little use
            suppress_health_check=list(HealthCheck),
        ),
    )
    wanted = [
        *(move for move in Move if move is not Move.OPEN),
        *Pace,
        "refill",
        "podium",
        "face down",
        "refusal",
        "too few chips",
    ]
    wanted += [*SIDE_BETS, "backer", "several debits", "plan"]
    assert {event: reached[event] for event in wanted if reached[event] < 5} == {}
