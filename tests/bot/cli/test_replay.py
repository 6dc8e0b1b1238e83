import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.bot.cli import COMMAND, ROOT, holecard, holecard_process

POBI = {"name": "포비", "bet": 10000, "moves": ["hit"]}
JASON = {"name": "jason", "bet": 20000, "moves": ["stand"]}
EXAMPLE = {"rules": {"preset": "classic"}, "cards": "2H 7C 3D 8S KS 9C AC 8D", "seats": [POBI, JASON]}
NETS = [10000, -20000]


def line(**changes):
    return json.dumps(EXAMPLE | changes, ensure_ascii=False)


def pobi(**changes):
    return line(seats=[POBI | changes, JASON])


def answers(run):
    return [json.loads(answer) for answer in run.out.splitlines()]


@pytest.fixture
def replay(tmp_path):
    def run(content, *options):
        file = tmp_path / "rounds.jsonl"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return holecard("replay", file, *options)

    return run


def test_a_round_is_told_for_a_person_to_read(replay):
    run = replay(line())
    assert run.status == 0
    assert run.out.strip().splitlines() == [
        "Line 1",
        "  Dealer: 3♦ 9♣ 8♦ (20)",
        "  포비: net +10,000",
        "    2♥ 8♠ A♣ (21), stake 10,000, win +10,000",
        "  jason: net -20,000",
        "    7♣ K♠ (17), stake 20,000, loss -20,000",
        "  Dealer's net: +10,000",
    ]


def test_other_keys_and_cards_left_over_are_ignored(replay):
    run = replay(line(title="x", cards=EXAMPLE["cards"] + " 2S 2S"), "--json")
    assert (run.status, [(answer["nets"], answer["dealer"]) for answer in answers(run)]) == (0, [(NETS, 10000)])


def test_case_and_spaces_do_not_matter_in_moves_cards_or_the_preset(replay):
    typed = line(
        rules={"preset": "Classic "}, cards=EXAMPLE["cards"].lower(), seats=[POBI | {"moves": [" HIT"]}, JASON]
    )
    assert replay(typed) == replay(line())


WAGERS = [json.loads(case) for case in (ROOT / "tests/domain/game/wagers.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", WAGERS, ids=[case["case"] for case in WAGERS])
def test_side_bets_backers_and_free_bets_give_their_worked_results(replay, case):
    [answer] = answers(replay(json.dumps(case), "--json"))
    assert (answer["nets"], answer["behind"], answer["dealer"]) == (case["nets"], case["behind"], case["dealer"])


def test_every_wager_is_told(replay):
    seat = {"name": "ann", "bet": 100, "moves": ["split", "stand", "stand"], "pairs": 10, "bust": 5, "behind": [50]}
    run = replay(line(rules={"preset": "free-bet"}, cards="9S TD 9H 8C 8D KH", seats=[seat]))
    assert run.out.strip().splitlines()[2:] == [
        "  ann: net +55",
        "    9♠ 8♦ (17), stake 100, loss -100",
        "    9♥ K♥ (19), stake 0 and 100 free, win +100",
        "    pairs 10, mixed pair +60",
        "    bust 5, -5",
        "    behind 50, +0",
        "  Dealer's net: -55",
    ]


def test_no_table_limit_applies(replay):
    assert answers(replay(pobi(bet=10**30 + 1), "--json"))[0]["nets"] == [10**30 + 1, -20000]


BAD_LINES = {
    "not JSON": ("hit me", "not a round"),
    "cut short": (line()[:-9], "not a round"),
    "a list": ("[]", "Expected `object`"),
    "no seats": (line(seats=[]), "$.seats"),
    "nine seats": (line(seats=[JASON] * 9), "$.seats"),
    "a zero bet": (pobi(bet=0), "$.seats[0].bet"),
    "a fractional bet": (pobi(bet=1.5), "$.seats[0].bet"),
    "a bet too long to print": (pobi(bet=10**4299), "100 digits at most"),
    "a bet too long to read": (line().replace("10000", "9" * 9000), "not a round"),
    "a side bet on one deck": (pobi(pairs=5), "포비 cannot place that side bet. Side bets need 4 decks"),
    "a side bet over the bet": (line(rules={}, seats=[POBI | {"bust": 10001}]), "at most the main bet"),
    "a negative side bet": (pobi(poker=-5), "$.seats[0].poker"),
    "a backer without chips": (pobi(behind=[0]), "$.seats[0].behind[0]"),
    "a backer's bet too long to print": (pobi(behind=[10**4299]), "100 digits at most"),
    "too many backers": (pobi(behind=[1] * 101), "100 backers at most"),
    "a misspelt key": (pobi(insured=True), "insured"),
    "an unknown move": (pobi(moves=["fold"]), "'fold' is not a move"),
    "an illegal move": (pobi(moves=["double"]), "포비 cannot double"),
    "a missing move": (pobi(moves=[]), "missing"),
    "a left-over move": (pobi(moves=["hit", "stand"]), "left over"),
    "too few cards": (line(cards="2H 7C 3D 8S KS 9C AC"), "too few cards"),
    "no cards": (line(cards=""), "too few cards"),
    "an unknown card": (line(cards="2H 1X"), "'1X' is not a card"),
    "an unknown preset": (line(rules={"preset": "{0}\x1b"}), "no preset {0}."),
    "a preset that is no name": (line(rules={"preset": [[]]}), "must be a name"),
    "a rule out of range": (line(rules={"decks": 10**40}), "1 to 8"),
    "deep nesting": ('{"rules": {"decks": ' + "[" * 30_000 + "]" * 30_000 + "}}", "nested too deeply"),
    "half a surrogate pair": (line().replace("jason", r"\ud800"), "not a round"),
    "over 64 KiB": (line(title="x" * 200_000), "over 64 KiB"),
    "over 64 KiB in bytes only": (line(title="포" * 30_000), "over 64 KiB"),
}


@pytest.mark.parametrize(("bad", "cause"), BAD_LINES.values(), ids=BAD_LINES)
def test_a_bad_line_is_named_with_its_cause_and_the_rest_is_played(replay, bad, cause):
    run = replay(f"{line()}\n\n{bad}\n{line()}\n", "--json")
    before, fault, after = answers(run)
    assert (run.status, before["nets"], after["nets"]) == (2, NETS, NETS)
    assert fault["error"].startswith("Line 3: ")
    assert cause in fault["error"]


@pytest.mark.parametrize(("size", "status"), [(65_536, 0), (65_537, 2)])
def test_the_longest_line_is_64_kib_without_its_ending(replay, size, status):
    assert replay(line().encode().ljust(size) + b"\r\n").status == status


TWO_ROUNDS = f"{line()}\n{line()}\n"
SAVED_FORMS = {
    "CRLF": TWO_ROUNDS.replace("\n", "\r\n"),
    "CR": TWO_ROUNDS.replace("\n", "\r"),
    "two files with byte order marks, joined": f"\ufeff{line()}\n" * 2,
    "Ctrl-Z": TWO_ROUNDS + "\x1a",
    **{name: TWO_ROUNDS.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")},
}


@pytest.mark.parametrize("content", SAVED_FORMS.values(), ids=SAVED_FORMS)
def test_a_file_is_read_however_it_was_saved(replay, content):
    assert replay(content) == replay(TWO_ROUNDS)


def test_a_name_that_is_not_utf_8_does_not_stop_its_round(replay):
    assert answers(replay(pobi(name="José").encode("cp1252"), "--json"))[0]["nets"] == NETS


@pytest.mark.parametrize("content", [bytes(range(256)), b"\xff\xfe\x00", b"\x00\x00\x00\xff" * 3])
def test_a_binary_file_gets_a_sentence(replay, content):
    run = replay(content)
    assert (run.status, run.out[:26]) == (2, "Line 1: It is not a round.")


def test_an_empty_file_is_a_mistake(replay):
    run = replay("\n")
    assert (run.status, run.err[:19]) == (2, "There are no rounds")


@pytest.mark.parametrize("name", ["missing.jsonl", "."])
def test_a_file_that_cannot_be_read_gets_a_sentence(tmp_path, name):
    run = holecard("replay", tmp_path / name)
    assert run.status == 2
    assert "cannot be read" in run.err


def test_a_closed_standard_input_gets_a_sentence(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert holecard("replay", "-") == (2, "", "Standard input is closed, so there is nothing to read.\n")


def test_a_real_process_reads_standard_input():
    run = holecard_process("replay", "-", stdin=f"{line()}\nnonsense\n".encode("utf-16"))
    assert (run.status, run.err) == (2, "")
    assert "포비: net +10,000" in run.out
    assert "Line 2: It is not a round." in run.out


def test_each_line_is_answered_as_it_arrives_and_a_closed_pipe_ends_it_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with (
        ThreadPoolExecutor() as reader,
        subprocess.Popen([*COMMAND, "replay", "-", "--json"], cwd=ROOT, bufsize=0, **pipes) as process,
    ):
        process.stdin.write(f"{line()}\n".encode())
        assert json.loads(reader.submit(process.stdout.readline).result(timeout=120))["nets"] == NETS
        process.stdout.close()
        process.stdin.write(f"{line()}\n".encode())
        process.stdin.close()
        assert process.stderr.read() == b""


VERSUS = (Path(__file__).parents[2] / "domain/game/versus.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("case", VERSUS, ids=lambda case: json.loads(case)["case"])
def test_showdown_and_the_bank_give_their_worked_results(replay, case):
    expected, run = json.loads(case), replay(case, "--json")
    (answer,) = answers(run)
    if expected.get("error"):
        assert (run.status, "error" in answer) == (2, True)
    else:
        assert (run.status, answer["nets"], answer["dealer"]) == (0, expected["nets"], expected["dealer"])
