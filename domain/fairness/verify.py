"""Checks a revealed shoe: the secret against its commitment, and every round against the order it gives."""

from domain.fairness.records import RoundRecord, ShoeRecord
from domain.game.cards import DECK
from domain.game.round import Round, Stage, deal, play
from domain.game.rules import Rules
from domain.game.shoe import Shoe, fair_shuffle
from domain.refusal import Refusal


def differences(record: ShoeRecord) -> list[str]:
    """A sentence for each thing that is not as it should be. An empty list means that the shoe was dealt fairly."""
    shoe = record.shoe()
    if (actual := shoe.commitment) != record.commitment:
        return [f"The secret does not match the commitment: its SHA-256 is {actual}, not {record.commitment}."]
    if not record.rounds:
        return ["The record has no rounds, but a shoe is opened only to deal one."]
    found: list[str] = []
    for place, claimed in enumerate(record.rounds):
        if place and shoe.spent(record.rules.penetration):
            return [*found, f"Round {claimed.number} was dealt after the cut card."]
        if place and claimed.number != (previous := record.rounds[place - 1].number) + 1:
            found.append(f"Round {claimed.number} follows round {previous}, but a shoe's rounds are numbered in a row.")
        round, stopped = _play_again(record.rules, shoe, claimed)
        if not place and _is_another_shuffle(claimed, round):
            return [
                f"Round {claimed.number}: {_wrong_card(claimed, round)}",
                "Most of its cards differ: the salt or the number of decks is not the one that they were dealt with.",
            ]
        if wrong := _wrong_card(claimed, round) or stopped:
            # Every later round starts where this one ends, so its faults would only be echoes.
            return [*found, f"Round {claimed.number}: {wrong}"]
        found += _wrong_payouts(claimed, RoundRecord.of(claimed.number, round))
        shoe = round.shoe
    return found


def _play_again(rules: Rules, shoe: Shoe, claimed: RoundRecord) -> tuple[Round, str | None]:
    round = deal(rules, claimed.pace, shoe, claimed.wagers(), fair_shuffle)
    for place, (index, move) in enumerate(claimed.moves):
        if index >= len(round.boxes):
            return round, f"a move is made by seat {index + 1}, which has no bet."
        try:
            round = play(round, index, move, fair_shuffle, claimed.short_at(place))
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
    return [
        f"Round {claimed.number}: seat {seat} was paid {paid:+,}, but its cards and bet give {owed:+,}."
        for seat, (paid, owed) in enumerate(zip(claimed.nets, due.nets, strict=True), start=1)
        if paid != owed
    ]
