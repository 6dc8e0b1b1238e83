"""Checking a shoe as docs/fairness.md tells a player to."""

import json
import re

import pytest

from tests.bot.chat.server import refusal, text_of
from tests.bot.cli import holecard


def code_after(label, text):
    return re.search(rf"{label} `([0-9a-f]+)", text)[1]


async def test_a_shoe_is_handed_over_once_retired_and_verifies_with_the_codes_shown(server, ann, bob, tmp_path):
    await server.slash(ann, "blackjack open", pace="together")
    promised = code_after("Next shoe", server.text)
    [own_hash] = re.findall(r"[0-9a-f]{64}", await server.say(bob, "blackjack seed", words="lucky socks"))[:1]
    await server.wait(2)
    seeds = code_after("Seeds", server.text)
    for player in ann, bob:
        await server.slash(player, "blackjack bet", amount="100", bust="10")
    await server.press(ann, "Deal")
    assert code_after("Seeds", server.text) == seeds
    shown = promised, seeds
    menu = text_of(await server.choose(ann, "Shoe"))
    promised, seeds = code_after("Shoe", menu), code_after("Seeds", menu)
    assert (promised[:16], seeds[:16]) == shown

    await server.wait(100)
    secret = next(server.bot.app.tables.sessions()).table.round.shoe.secret
    for live in await server.slash(ann, "fairness"), await server.slash(ann, "fairness", shoe=promised):
        assert live.response.attachments == []
    assert secret.encode() not in await (await server.slash(ann, "privacy export")).response.attachments[0].read()

    await server.wait(600)
    handed = await server.slash(ann, "fairness", shoe=promised)
    [file] = handed.response.attachments
    assert f"`python3 run.py verify {file.filename}`" in text_of(handed)
    (saved := tmp_path / file.filename).write_bytes(await file.read())
    run = holecard("verify", saved)
    assert run.status == 0
    assert all(line in run.out for line in (f"Commitment: {promised}\n", f"Seeds: {seeds}\n", own_hash))
    assert "lucky socks" not in saved.read_text()
    assert [len(round["side_bets"]) for round in json.loads(saved.read_text())["rounds"]] == [2]


async def test_what_is_left_to_trust_is_said(server, ann):
    words = text_of(await server.slash(ann, "fairness"))
    assert "could pick the order if nobody adds words or they add the last" in words
    assert "A shoe dealt before you saw its code proves nothing" in words


async def test_a_code_is_taken_however_it_was_copied(server, ann):
    await server.deal("TS 9D TH 9C", ann)
    code = code_after("Shoe", text_of(await server.choose(ann, "Shoe")))[:16]
    await server.wait(700)
    for pasted in (f"{code}…", f"`{code}...`", f" Next shoe {code.upper()}… · 250 cards", f"슈{code}"):
        [file] = (await server.slash(ann, "fairness", shoe=pasted)).response.attachments
        assert file.filename == f"shoe-{code[:8]}.json"


@pytest.mark.parametrize("text", ["abc", "12g456"])
async def test_text_without_a_code_is_refused(server, ann, text):
    assert "Give at least four" in refusal(await server.slash(ann, "fairness", shoe=text))
