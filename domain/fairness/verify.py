"""Checks a revealed shoe: the secret against its commitment, and every round against the order it gives."""

import re

from domain.fairness.records import BackerRecord, FirstShoeRecord, RoundRecord, ShoeRecord
from domain.game.cards import DECK
from domain.game.games import GAMES
from domain.game.round import Game, Round, Stage
from domain.game.rules import Rules
from domain.game.shoe import Shoe, fair_shuffle, salt_of, seeds_hash
from domain.game.side_bets import SIDE_BETS, check_side_bets
from domain.game.versus import objection_to_bets
from domain.refusal import Refusal


def differences(record: ShoeRecord) -> list[str]:
    """A sentence for each thing that is not as it should be. An empty list means that the shoe was dealt fairly."""
    if unbound := _unbound(record):
        return [unbound]
    if not record.rounds:
        return ["The record has no rounds, but a shoe is opened only to deal one."]
    found: list[str] = []
    shoe = record.shoe()
    for place, claimed in enumerate(record.rounds):
        if place and shoe.spent(record.rules.penetration):
            return [*found, f"Round {claimed.number} was dealt after the cut card."]
        if place and claimed.number != (previous := record.rounds[place - 1].number) + 1:
            found.append(f"Round {claimed.number} follows round {previous}, but a shoe's rounds are numbered in a row.")
        if misplaced := _misplaced_wager(record.rules, claimed):
            return [*found, f"Round {claimed.number}: {misplaced}"]
        round, stopped = _play_again(record.rules, shoe, claimed)
        if not place and _is_another_shuffle(claimed, round):
            return [
                f"Round {claimed.number}: {_wrong_card(claimed, round)}",
                f"Most of its cards differ: they were not dealt with {_shuffled_with(record)}.",
            ]
        if wrong := _wrong_card(claimed, round) or stopped:
            # Every later round starts where this one ends, so its faults would only be echoes.
            return [*found, f"Round {claimed.number}: {wrong}"]
        found += _wrong_payouts(claimed, RoundRecord.of(claimed.number, round))
        shoe = round.shoe
    return found


def _unbound(record: ShoeRecord) -> str | None:
    """Why the record's order of cards is not the one that the table was bound to, if it is not."""
    if (actual := record.shoe().commitment) != record.commitment:
        return f"The secret does not match the commitment: the record gives {actual}, not {record.commitment[:64]}."
    if isinstance(record, FirstShoeRecord):
        # Otherwise all the text under a later format's commitment could be passed off as a secret, with any salt.
        return None if re.fullmatch("[0-9a-f]{64}", record.secret) else "The secret is not 64 lowercase hex digits."
    if (due := seeds_hash(salt_of(record.seeds))) != record.seeds_hash:
        return (
            f"The seeds do not match their hash: they give {due or 'none'}, not {(record.seeds_hash or 'none')[:64]}."
        )
    return None


def _shuffled_with(record: ShoeRecord) -> str:
    return "this salt and this number of decks" if isinstance(record, FirstShoeRecord) else "these seeds"


def _misplaced_wager(rules: Rules, claimed: RoundRecord) -> str | None:
    if claimed.game is not Game.HOUSE:
        others = bool(claimed.side_bets or claimed.behind)
        return objection_to_bets(claimed.game, claimed.bets, has_other_wagers=others)
    seats = [side.seat for side in claimed.side_bets] + [backer.seat for backer in claimed.behind]
    if (last := max(seats, default=0)) >= len(claimed.bets):
        return f"a wager is on seat {last + 1}, which has no bet."
    if len({(side.seat, side.kind) for side in claimed.side_bets}) < len(claimed.side_bets):
        return "a seat has the same side bet twice."
    for side in claimed.side_bets:
        if side.kind not in SIDE_BETS:
            return f"{side.kind} is not a side bet."
        try:
            check_side_bets(rules, claimed.bets[side.seat], {side.kind: side.amount})
        except Refusal as refusal:
            return f"seat {side.seat + 1} could not place its side bet. {refusal}"
    return None


def _play_again(rules: Rules, shoe: Shoe, claimed: RoundRecord) -> tuple[Round, str | None]:
    round = GAMES[claimed.game].deal(rules, claimed.pace, shoe, claimed.wagers(), fair_shuffle)
    for place, (index, move) in enumerate(claimed.moves):
        if index >= len(round.boxes):
            return round, f"a move is made by seat {index + 1}, which has no bet."
        try:
            round = round.play(index, move, fair_shuffle, claimed.short_at(place))
        except Refusal as refusal:
            return round, f"seat {index + 1} could not {move}. {refusal}"
    if round.stage is not Stage.OVER:
        return round, "its moves end before the round does."
    if len(round.drawn) != (count := len(claimed.cards.split())):
        return round, f"it lists {count} cards, but its moves take {len(round.drawn)}."
    return round, None


def _is_another_shuffle(claimed: RoundRecord, round: Round) -> bool:
    wrong = [listed != due for listed, due in zip(claimed.cards.split(), round.drawn, strict=False)]
    return sum(wrong) > max(1, len(wrong) / 2)


def _wrong_card(claimed: RoundRecord, round: Round) -> str | None:
    for place, (listed, due) in enumerate(zip(claimed.cards.split(), round.drawn, strict=False), start=1):
        if listed != due:
            return f"card {place} is {listed if listed in DECK else repr(listed[:20])}, but the shoe gives {due}."
    return None


def _wrong_payouts(claimed: RoundRecord, due: RoundRecord) -> list[str]:
    if len(claimed.nets) != len(due.nets):
        return [f"Round {claimed.number}: it lists {len(claimed.nets)} payouts for {len(due.nets)} bets."]
    paid, owed = _nets(claimed), _nets(due)
    faults = [
        f"{wager} was paid {paid[wager]:+,}, but its cards and bet give {net:+,}."
        for wager, net in owed.items()
        if paid[wager] != net
    ]
    listed = _backers(claimed)
    faults += (
        f"{name} is said to have missed a move that was not theirs to pay for."
        for name, backer in _backers(due).items()
        if listed[name].missed != backer.missed
    )
    return [f"Round {claimed.number}: {fault}" for fault in faults]


def _nets(record: RoundRecord) -> dict[str, int]:
    """Every payout of a round, by a name for what was paid."""
    return (
        {f"seat {seat}": net for seat, net in enumerate(record.nets, start=1)}
        | {f"seat {side.seat + 1}'s {side.kind} bet": side.net for side in record.side_bets}
        | {name: backer.net for name, backer in _backers(record).items()}
    )


def _backers(record: RoundRecord) -> dict[str, BackerRecord]:
    return {
        f"backer {number} of seat {seat + 1}": backer
        for seat in range(len(record.bets))
        for number, backer in enumerate((backer for backer in record.behind if backer.seat == seat), start=1)
    }
