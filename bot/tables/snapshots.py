"""A table's stored form, and the upgrades from earlier ones, which need none of their releases' types."""

from typing import Any

from bot.db.codec import Codec
from domain.table.state import Table

Json = dict[str, Any]

_PHASES = {"idle": "idle", "bets": "betting", "decision": "playing", "result": "result"}
_CLOSURES = {None: None, "closed": "asked", "idle": "idle", "finished": "finished"}


def _from_first_format(old: Json, table_id: int) -> Json:
    """A table of format 1 as one of format 2."""
    terms, clock, night, recap = old["terms"], old["clock"], old["night"], old["recap"]
    return {
        "terms": {**terms, "guests": [guest for guest in terms["guests"] if guest] if terms["guests"] else None},
        "opener": old["opener"] or None,
        "phase": "closed" if old["ending"] else _PHASES[clock["waits_for"]],
        "deadline": clock and clock["ends"],
        "result_at": old["quiet_since"],
        "next_secret": old["next_secret"],
        "seats": [_seat(seat) for seat in old["seats"]],
        "round_number": old["round_number"],
        "shoe_number": old["shoe_number"],
        "round": old["round"] and _round(old["round"], old["players"]),
        "dealt_in": [
            {"player": _player(player), "box": box, "left": box in old["gone"]}
            for box, player in enumerate(old["players"])
        ],
        "recap": recap and {**recap, "nets": [(_player(player), net) for player, net in recap["nets"]]},
        "visitors": [
            {"player": seat["player"], "last_bets": {"main": seat["last_bet"]}}
            for seat in old["seats"]
            if seat["last_bet"]
        ],
        "heat": night and _heat(night, old["seats"], table_id),
        "closing": "asked" if old["closing"] else None,
        "closure": _CLOSURES[old["ending"]],
    }


def _player(old: Json) -> Json:
    """An erased member was 0."""
    return {**old, "member": old["member"] or None}


def _seat(old: Json) -> Json:
    bets = {"main": old["bet"]} if old["bet"] else None
    return {"player": old["player"], "bets": bets, "missed_rounds": old["missed_rounds"], "timeouts": old["timeouts"]}


def _round(old: Json, players: list[Json]) -> Json:
    boxes = []
    for box, player in zip(old["boxes"], players, strict=True):
        amounts = {"main": box["bet"], "insurance": box["insurance"]}
        wagers = [
            {"kind": kind, "account": player["account"], "amount": amount} for kind, amount in amounts.items() if amount
        ]
        boxes.append({"wagers": wagers, "hands": box["hands"], "deciding_insurance": box["insurance"] is None})
    return {**old, "boxes": boxes}


def _heat(night: Json, seats: list[Json], table_id: int) -> Json:
    """Who had made a decision was not kept, so everyone is taken to have."""
    seated = [{"player": seat["player"], "stack": seat["stack"]} for seat in seats if night["started"]]
    out = [
        {"player": _player(one["player"]), "stack": one["chips"], "out_in": one["out_in"], "left": one["left"]}
        for one in night["out"]
    ]
    entrants = [{**entrant, "decided": True} for entrant in (*seated, *out)]
    return {"rounds": night["rounds"], "chips": night["chips"], "tournament": table_id, "entrants": entrants}


def _from_second_format(old: Json, _: int) -> Json:
    """Format 2 knew only the house game, and not which names had been typed, so every seat keeps its name."""
    seats = [{**seat, "typed_name": True} for seat in old["seats"]]
    if round := old["round"]:
        round = {**round, "game": "house", "shoe": {"format": "holecard-shoe-1", **round["shoe"]}}
    return {**old, "seats": seats, "round": round}


TABLES = Codec("table", Table, 3, {1: _from_first_format, 2: _from_second_format})
