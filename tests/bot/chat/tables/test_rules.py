"""/blackjack rules."""

import pytest

from bot import locales
from bot.chat.layout.markup import length, lines
from bot.chat.layout.rules import hit_name, rules_in_full, side_bets_in_full
from domain.game.rules import PRESETS, Rules
from domain.game.side_bets import SIDE_BETS, Hit

ENGLISH = locales.choose("en")


async def test_the_rules_give_each_pay_table_with_its_edge_where_side_bets_are_taken(server, ann, mod):
    await server.slash(mod, "casino rules", preset="free-bet", decks=8)
    said = await server.say(ann, "blackjack rules")
    for words in ("Doubling a hard 9-11 is free", "22 pushes", "Suited trips **100:1**", "4.096%", "3.704%", "6.175%"):
        assert words in said

    await server.slash(mod, "casino settings", side_bets=False)
    assert "Side bets" not in await server.say(ann, "blackjack rules")


async def test_a_server_sets_the_two_free_bet_rules_one_at_a_time(server, mod):
    said = await server.say(mod, "casino rules", decks=1, max_split_hands=1, push_22=True)
    assert ("22 pushes" in said, "is free" in said) == (True, False)
    said = await server.say(mod, "casino rules", push_22=False, free_bets=True)
    assert ("22 pushes every" in said, "is free" in said) == (False, True)


@pytest.mark.parametrize(
    ("changes", "said", "unsaid"),
    [
        ({"double_on": "10-11"}, "hard 10-11 is free", "9-11"),
        ({"double_on": "none"}, "anything but tens is free", "Doubling a hard"),
        ({"max_split_hands": 1}, "hard 9-11 is free", "anything but tens"),
        ({"double_on": "none", "max_split_hands": 1}, "No doubling", "free"),
    ],
)
def test_only_a_move_that_can_be_made_is_called_free(changes, said, unsaid):
    text = rules_in_full(ENGLISH, Rules(free_bets=True, **changes), 1)
    assert (said in text, unsaid in text) == (True, False)


@pytest.mark.parametrize("code", locales.CODES)
def test_the_longest_rules_fit_a_message_and_name_every_hit(code):
    t = locales.choose(code)
    rules = PRESETS["free-bet"].changed({"hole_card": "none", "face_down": True, "min_players": 8, "double_on": "9-11"})
    text = lines(rules_in_full(t, rules, -10), side_bets_in_full(t, dict.fromkeys(SIDE_BETS, 10)))
    assert length(text) <= 2000
    assert all(hit_name(t, hit) in text for hit in Hit)
