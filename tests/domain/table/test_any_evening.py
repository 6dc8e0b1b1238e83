"""Whatever is pressed, in whatever order and under whatever rules, a table keeps its promises."""

from collections import Counter
from random import Random

import msgspec
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from domain.amounts import Share
from domain.fairness.records import ShoeRecord
from domain.fairness.verify import differences
from domain.game.cards import DECK, total
from domain.game.hand import Move
from domain.game.round import Pace
from domain.game.rules import SEATS, Rules
from domain.refusal import Refusal
from domain.table import Context, apply, open_table, restart_clock
from domain.table import commands as c
from domain.table.events import ChipsMoved, NightWon, RoundSettled, ShoeOpened, ShoeRetired
from domain.table.night import standings
from domain.table.state import Ending, Night, Table, Terms
from domain.table.view import public_view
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
        )
        night = Night(random.randint(1, 4), STACK) if random.random() < 0.3 else None
        self.table = open_table(terms, EVERYONE[0].member, self.context(), night)
        self.free = {player.account: BALANCE for player in EVERYONE}
        self.staked, self.won = Counter(), Counter()
        self.shoes, self.rounds, self.retired = {}, {}, set()

    def context(self):
        return Context(self.now, self.random.randbytes(32).hex())

    def send(self, command):
        """Whether the command was carried out."""
        before, snapshot = self.table, msgspec.json.encode(self.table)
        try:
            after, events = apply(before, command, self.context())
        except Refusal as refusal:
            assert msgspec.json.encode(before) == snapshot
            assert str(refusal).endswith(".")
            assert before.ending or not isinstance(command, c.Expire | c.Abandon | c.Withdraw | c.Forget)
            reached["refusal"] += 1
            return False
        debits = [event for event in events if isinstance(event, ChipsMoved) and event.free < 0]
        assert len(debits) <= 1
        if any(self.free[debit.account] + debit.free < 0 for debit in debits):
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
                dealt_to = self.table.players if record.number == self.table.round_number else before.players
                self.won.update({player.account: net for player, net in zip(dealt_to, record.nets, strict=True)})
                reached.update({record.pace, *(move for _, move in record.moves)})
            case ShoeRetired(number, secret):
                assert number not in self.retired
                self.retired.add(number)
                shoe, rules, rounds = self.shoes[number], self.table.terms.rules, tuple(self.rounds[number])
                record = ShoeRecord("holecard-shoe-1", shoe.commitment, secret, shoe.salt, rules, rounds)
                assert differences(msgspec.json.decode(msgspec.json.encode(record), type=ShoeRecord)) == []
            case NightWon(accounts):
                assert self.table.ending is Ending.FINISHED
                reached["podium"] += bool(accounts)

    def check_chips(self):
        table = self.table
        assert self.staked == table.escrow()
        assert not (table.ending and table.stakes())
        for account, free in self.free.items():
            assert free + self.staked[account] == BALANCE + (0 if table.night else self.won[account])
        if table.night and not table.live_round:
            for _, standing in standings(table):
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
        assert not table.ending or self.retired == set(self.shoes)
        assert (table.clock is None) == (table.ending is not None)

    def check_view(self):
        view = public_view(self.table, self.free)
        shown = msgspec.json.encode(view).decode()
        assert self.table.next_secret not in shown
        assert not self.table.round or self.table.round.shoe.secret not in shown
        if self.table.live_round:
            assert public_view(replace(self.table, round=self.with_other_hidden_cards()), self.free) == view

    def with_other_hidden_cards(self):
        round = self.table.round

        def disguise(hand):
            if not round.rules.face_down or hand.split or hand.ended_by is Move.DOUBLE or hand.total.points >= 21:
                return hand
            reached["face down"] += 1
            others = ((*self.random.sample(DECK, 2), *hand.cards[2:]) for _ in range(10))
            return replace(hand, cards=next((cards for cards in others if total(cards).points < 21), hand.cards))

        return replace(
            round,
            dealer=(round.dealer[0], *self.random.sample(DECK, len(round.dealer) - 1)),
            boxes=tuple(replace(box, hands=tuple(map(disguise, box.hands))) for box in round.boxes),
            drawn=tuple(self.random.choices(DECK, k=len(round.drawn))),
        )

    def bet_of(self, player, amount, **details):
        return c.Bet(player, self.random.getrandbits(60), amount, self.free[player.account], **details)

    def run_out_clock(self):
        self.now = max(self.now, self.table.clock.ends)
        assert self.send(c.Expire(self.table.clock))

    @rule(players=st.integers(1, len(EVERYONE)))
    def a_crowd_bets(self, players):
        if self.table.ending:
            self.open()
        crowd = self.random.sample(EVERYONE, players)
        if self.table.in_lobby:
            for player in crowd:
                self.send(c.Join(player, self.random.getrandbits(60)))
            self.send(c.Start(crowd[0].member))
        for player in crowd:
            self.send(self.bet_of(player, self.random.choice([1, 15, 15, 40, None, Share(50), Share(100)])))

    @rule(decisions=st.sampled_from([1, 3, 10, 40]))
    def the_players_play(self, decisions):
        if self.table.bettors and not self.table.live_round:
            self.run_out_clock()
        for _ in range(decisions):
            if (round := self.table.live_round) is None:
                return
            index = self.random.choice(round.to_act)
            legal = [move for move in Move if round.objection(index, move) is None]
            move = Move.SPLIT if Move.SPLIT in legal and self.random.random() < 0.8 else self.random.choice(legal)
            press = c.Play(self.table.players[index].member, move, self.table.round_number, len(round.moves))
            if self.send(press):
                assert not self.send(press), "a double click acts once"
            else:
                assert round.boxes[index].price(move), "only the want of chips stops a legal move"

    @rule()
    def a_full_table_plays_two_rounds(self):
        for _ in range(2):
            self.a_crowd_bets(SEATS)
            self.the_players_play(40)

    @rule(player=anyone, move=st.sampled_from(Move), rounds_late=st.integers(0, 1), seen=st.integers(0, 6))
    def someone_presses_any_move(self, player, move, rounds_late, seen):
        entitled = player in [replace(one, name=player.name) for one in self.table.to_act] and not rounds_late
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
            c.Deal(member, self.table.round_number + 1): 4,
            c.Deal(member, self.table.round_number): 1,
            c.Withdraw(frozenset({player.account})): 2,
            c.Forget(member): 2,
            c.Join(player, seed): 1,
            c.Start(member): 1,
            c.Close(member, moderator=False): 2,
            c.Close(member, moderator=True): 1,
            c.Abandon(): 1,
        }
        self.send(*Random(seed).choices(list(weights), list(weights.values())))

    @rule(seconds=st.sampled_from([1, 5, 25]))
    def time_passes(self, seconds):
        self.now += seconds
        if (clock := self.table.clock) and clock.ends <= self.now:
            self.run_out_clock()
            moves = self.table.round and self.table.round.moves
            self.send(c.Expire(clock))
            assert moves == (self.table.round and self.table.round.moves), "a clock strikes once"

    @rule(downtime=st.sampled_from([0, 3600]))
    def the_bot_restarts(self, downtime):
        self.now += downtime
        self.table = restart_clock(self.table, self.now)
        assert self.table.ending or self.table.clock.ends > self.now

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
            assert all(self.table.seat_of(player.member) for player in self.table.to_act)

    def teardown(self):
        """Everyone walks away, and the clocks alone must end the round and close the table."""
        if not hasattr(self, "table"):
            return
        for _ in range(5 * (SEATS + 3)):
            if self.table.ending is None:
                self.run_out_clock()
        assert self.table.ending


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
            phases=[Phase.generate],  # the seeded dice make shrinking slow and of little use
            suppress_health_check=list(HealthCheck),
        ),
    )
    wanted = [*Move, *Pace, "refill", "podium", "face down", "refusal", "too few chips"]
    assert [event for event in wanted if reached[event] < 5] == []
