"""Commands typed whole, and what is suggested on the way."""

from dataclasses import replace

import pytest

from bot.demo.model import Upload
from domain.refusal import Refusal
from tests.bot.demo.sampler import sampling

READINGS = {
    "/order Player 2 3": ("Player 2", 3, {}),
    "/ORDER   @robot 1  1,000 ": ("Robot 1", 1000, {}),
    '/order "Player 2" 3 "extra large" yes': ("Player 2", 3, {"size": "extra large", "iced": True}),
    "/order cups:3 member:Player 2": ("Player 2", 3, {}),
    "/order Moderator Cups: 3 size:Extra Large iced:False": ("Moderator", 3, {"size": "extra large", "iced": False}),
    "/order Player 2 ３ note：at 20:00 sharp": ("Player 2", 3, {"note": "at 20:00 sharp"}),
    '/order Player 2 3 note:"size: any"': ("Player 2", 3, {"note": "size: any"}),
    "/order Player 2 3 small no mint no sugar": (
        "Player 2",
        3,
        {"size": "small", "iced": False, "flavour": "mint", "note": "no sugar"},
    ),
}
MISTAKES = {
    "/ordr": "Did you mean /order?",
    "/form": "Did you mean /show form?",
    "/show frm": "Did you mean /show form?",
    "/show": "/show needs one of these after it: everything, form, thread.",
    "/": "There is no such command",
    "/secret": "no such command for this member",
    "/order Player 2": "“cups” is missing. The command is: /order member cups [size]",
    "/order Nobody 3": "is called “Nobody”",
    "/order Player 2 0": "whole number from 1 to 2,000",
    "/order Player 2 1,5": "whole number from 1 to 2,000",
    "/order Player 2 3 huge": "“size” must be one of: small, extra large.",
    "/order Player 2 3 iced:maybe": "“iced” must be one of: True, False.",
    "/order Player 2 3 colour:red": "There is no option “colour”",
    "/order Player 2 cups:3 cups:4": "“cups” is given twice.",
    "/order Player 2 3 note:": "“note” needs a value.",
    f"/order Player 2 3 note:{'x' * 41}": "from 1 to 40 characters",
    "/show everything now": "“now” is one value too many",
    "/upload": "Attach one with the + button",
}
SUGGESTIONS = {
    "/sh": ["/show everything ", "/show form ", "/show thread "],
    "/thr": ["/show thread "],
    "/show form": ["/show form kind:"],
    "/show form t": ["/show form ticks "],
    "/order rob": ["/order @Robot 1 ", "/order @Robot 2 "],
    "/order member:r": [
        f"/order member:@{name} "
        for name in ("Robot 1", "Robot 2", "Player 1", "Player 2", "Player 3", "Moderator", "Holecard")
    ],
    "/order member:@mod": ["/order member:@Moderator "],
    "/order Player 2 3 ex": ['/order Player 2 3 "extra large" '],
    "/order Player 2 3 ic": ["/order Player 2 3 iced:"],
    "/order Player 2 3 iced:": ["/order Player 2 3 iced:True ", "/order Player 2 3 iced:False "],
    "/order Player 2 3 small no ": ["/order Player 2 3 small no flavour:", "/order Player 2 3 small no note:"],
    "/order cups:oops flavour:mil": ["/order cups:oops flavour:mild tea "],
    "/order note:for @Mo": ["/order note:for @Moderator ", "/order note:for @Moderators "],
    "/nothing": [],
}


async def test_options_are_read_by_position_and_by_name():
    async with sampling() as (bot, _, visitor):
        for line, reading in READINGS.items():
            await visitor.run(line)
            assert bot.heard.get_nowait() == reading, line


async def test_a_name_in_free_text_becomes_a_mention():
    async with sampling() as (bot, scene, visitor):
        await visitor.run("/order Player 2 3 note:@robot 2, #lounge")
        assert bot.heard.get_nowait()[2] == {"note": f"<@{scene.robots[1]}>, <#{scene.channels[1]}>"}


async def test_a_mistake_gets_a_sentence_and_reaches_nobody():
    async with sampling() as (bot, _, visitor):
        for line, sentence in MISTAKES.items():
            with pytest.raises(Refusal) as refusal:
                await visitor.run(line)
            assert sentence in str(refusal.value), line
        assert bot.heard.empty()
        assert visitor.messages() == []


async def test_a_moderator_has_more_commands():
    async with sampling() as (bot, scene, visitor):
        await replace(visitor, id=scene.visitors["Moderator"]).run("/secret")
        assert bot.heard.get_nowait() == "secret"


async def test_a_file_goes_to_the_option_that_takes_one():
    async with sampling() as (bot, _, visitor):
        await visitor.run("/upload", [Upload("a.csv", b"1,2")])
        assert bot.heard.get_nowait() == ("a.csv", b"1,2")
        with pytest.raises(Refusal, match="does not take that file"):
            await visitor.run("/show everything", [Upload("a.csv", b"1,2")])


async def test_commands_options_members_and_the_bots_own_choices_are_suggested():
    async with sampling() as (_, _, visitor):
        for line, lines in SUGGESTIONS.items():
            assert [offer.line for offer in (await visitor.suggest(line)).offers] == lines, line
