"""Against other people's analysers, to the last digit that they give. See README.md."""

import csv
from pathlib import Path

import pytest

from domain.game.hand import HAND_MOVES, Hand
from domain.game.rules import PRESETS, Rules
from domain.odds import house_edge, move_values
from domain.odds.side_bets import side_bet_edges


def read(name):
    return list(csv.DictReader(Path(__file__).with_name(name).read_text().splitlines()))


EDGES = {row["rules_id"]: row for row in read("house-edge.csv")}
HANDS = read("hand-ev.csv")


def rules_of(rules_id):
    return Rules().changed({key: text for key, text in EDGES[rules_id].items() if key in Rules.__struct_fields__})


@pytest.mark.parametrize("rules_id", ["6d-s17-ls", "6d-european", "1d-h17-65-nodas"])
def test_every_move_has_its_published_value(rules_id):
    rules = rules_of(rules_id)
    rows = [row for row in HANDS if row["rules_id"] == rules_id]
    assert len(rows) >= 1198
    for row in rows:
        values = move_values(rules, Hand(tuple(rank + "S" for rank in row["hand"].split())), row["upcard"] + "H")
        assert values == pytest.approx({move: float(row[move]) for move in HAND_MOVES if row[move]}, abs=1e-6), row
        assert max(values, key=values.get) == row["best"], row


@pytest.mark.parametrize("rules_id", EDGES)
def test_the_house_edge_is_the_published_one(rules_id):
    assert house_edge(rules_of(rules_id)) == pytest.approx(float(EDGES[rules_id]["house_edge_pct"]), abs=1e-4)


def test_the_free_bet_edge_is_near_the_published_one():
    assert house_edge(PRESETS["free-bet"]) == pytest.approx(1.04, abs=0.05)


@pytest.mark.parametrize("row", read("side-bets.csv"), ids=lambda row: row["decks"])
@pytest.mark.parametrize("dealer", ["s17", "h17"])
def test_the_side_bets_have_their_reference_edges(row, dealer):
    edges = side_bet_edges(Rules(decks=int(row["decks"]), hit_soft_17=dealer == "h17"))
    columns = {"pairs": "pairs_pct", "poker": "poker_pct", "bust": f"bust_{dealer}_pct"}
    assert edges == pytest.approx({kind: float(row[column]) for kind, column in columns.items()}, abs=1e-4)
