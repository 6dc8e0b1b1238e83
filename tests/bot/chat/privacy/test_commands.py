"""/break and /privacy."""

import json

from tests.bot.chat.server import refusal


async def test_a_break_needs_a_confirmation_cancels_bets_and_cannot_be_shortened(server, ann):
    await server.slash(ann, "blackjack bet", amount="500")
    question = await server.slash(ann, "break", days=7)
    await server.press(ann, "Cancel", question.response)
    assert await server.balance(ann) == 99_500
    week = await server.confirm(ann, "break", days=7)
    assert await server.balance(ann) == 100_000
    assert "ann" not in server.text
    assert await server.confirm(ann, "break", days=1) == week
    assert "on a break" in refusal(await server.press(ann, "Same bet"))


async def test_an_export_holds_the_members_data_and_an_erasure_leaves_none(server, ann, bob):
    async def exported():
        return json.loads(await (await server.slash(ann, "privacy export")).response.attachments[0].read())

    await server.slash(ann, "daily")
    await server.deal("TS 9S TD TH 8S 8D", ann, bob)
    assert (await exported())["account"]["balance"] == 109_900
    await server.confirm(ann, "privacy delete")
    assert "ann" not in server.text
    await server.press(bob, "Stand")
    assert set(await exported()) == {"server_id", "user_id", "erased"}
    assert await server.balance(ann) == 0
    assert "You have had today's chips" in await server.say(ann, "daily")


async def test_a_moderators_export_has_the_changes_that_they_made(server, ann, mod):
    await server.slash(mod, "casino chips", action="give", member=ann, amount="5", reason="quiz")
    data = json.loads(await (await server.slash(mod, "privacy export")).response.attachments[0].read())
    assert [(made["member"], made["amount"], made["note"]) for made in data["changes_made"]] == [("ann", 5, "quiz")]
