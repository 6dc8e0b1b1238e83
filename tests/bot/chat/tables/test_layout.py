"""The table's message at its fullest, and names that try to be markup."""

import dataclasses
import re

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from bot import locales
from bot.chat.layout.markup import bold, length, plain
from bot.chat.tables.layout.message import Style, table_message
from bot.chat.tables.layout.panel import shoe_text
from bot.chat.tables.layout.pictures import picture_of
from domain.game.cards import DECK
from domain.game.hand import Move
from domain.game.round import Pace
from domain.game.rules import Rules
from domain.game.side_bets import SIDE_BETS
from domain.table import Context, apply, open_table
from domain.table.commands import Back, Bet, Close, Expire, Play, Seed
from domain.table.state import Look, Player, Terms
from domain.table.view import public_view
from tests.rig import limits
from tests.rig.model import V2, walk
from tests.shoes import StackedShoes

FACES = {card: f"<:{card or 'BACK'}:1234567890123456789>" for card in (*DECK, None)}
TRICKS = [
    "```",
    "||spoiler||",
    "[link](https://example.com)",
    "@everyone",
    "<@1>",
    "<#1>",
    "**a*",
    "a\\",
    "<t:1:R>",
    "_a_ ~~b~~",
]


def fullest_tables(names, pace):
    """Every state of two rounds in which eight players with every wager split to four hands and hit them all."""
    shoes = StackedShoes(*["2S " * 8 + "AD " + "2H " * 8 + "6D " + "2C " * 330] * 2)
    context = Context(0, "secret", shoes)
    terms = Terms(rules=Rules(decks=8, penetration=0), min_bet=1, max_bet=10**9, pace=pace, side_bets=True)
    table = open_table(terms, 1, Context(0, "first"))
    players = [Player(number, number, name) for number, name in enumerate(names)]
    backers = [Back(Player(number, number, "backer"), number % 8, 10**9, True) for number in range(100, 200)]
    bets = [Bet(player, 10**9, side=dict.fromkeys(SIDE_BETS, 10**9)) for player in players]
    for _ in range(2):
        for command in [] if table.round else [*bets, *backers]:
            table, _ = apply(table, command, context)
        table, _ = apply(table, Expire(table.deadline), context)
        for command in *bets, *backers, Seed(0, "words"):
            table, _ = apply(table, command, context)
        while round := table.live_round:
            yield table
            index = round.to_act[0]
            move = next(move for move in (Move.INSURE, Move.SPLIT, Move.HIT) if round.objection(index, move) is None)
            table, _ = apply(table, Play(index, move, table.round_number, len(round.moves)), context)
        yield table


@pytest.mark.parametrize("code", locales.CODES)
@pytest.mark.parametrize(
    ("name", "pace"), [("<@" * 16, Pace.TURNS), ("🂡" * 32, Pace.TOGETHER)], ids=["markup", "astral"]
)
async def test_the_fullest_table_stays_inside_discords_limits_and_keeps_every_hand(code, name, pace):
    tables = list(fullest_tables([name] * 8, pace))
    assert sum(len(box.hands) for box in tables[-1].round.boxes) == 32
    t, balances = locales.choose(code), dict.fromkeys(range(8), 10**13)
    closed, _ = apply(tables[-1], Close(None, moderator=True), Context(0, "last"))
    for table in [*tables[::-11], *tables[-3:], closed]:
        view = public_view(table, balances)
        components = table_message(2**63 - 1, view, Style(t, FACES))
        limits.check_message({"content": "", "embeds": [], "attachments": [], "flags": V2, "components": components})
        text = "".join(part["content"] for part in walk(components) if part["type"] == 10)
        assert length(text) <= 4000
        hands = [hand for box in table.round.boxes for hand in box.hands]
        assert len(re.findall(r"[♠♥♦♣]|\?\?|<:\w+:", text)) == sum(len(hand.cards) for hand in hands) + len(
            table.round.dealer
        )
        assert name[0] in text
        assert "100" in text.partition("👥")[2]
        assert length(shoe_text(t, view)) <= 1600  # of the menu's 2,000
        felt = picture_of(replace(view, terms=dataclasses.replace(table.terms, look=Look.FELT)), t)
        assert length(felt.description) <= 1024


@pytest.mark.parametrize("name", TRICKS)
def test_a_name_is_shown_as_typed_and_can_neither_format_link_nor_ping(name):
    parser = MarkdownIt("commonmark", {"linkify": True}).enable(["strikethrough", "linkify"])
    parser.linkify.set({"fuzzy_link": False})  # Discord links only what has a scheme
    tokens = [
        token
        for token in parser.parseInline(f"{bold(name)} and {bold(name)}")[0].children
        if token.content or token.tag
    ]
    assert [token.type for token in tokens] == [
        "strong_open",
        "text",
        "strong_close",
        "text",
        "strong_open",
        "text",
        "strong_close",
    ]
    assert tokens[1].content.replace("\u200b", "") == name
    assert not re.search(r"@everyone|<[@#t]|\|\||://", bold(name))


async def test_tricky_names_leave_the_other_rows_intact_and_ping_nobody(server):
    players = [server.member(name) for name in TRICKS[:4]]
    await server.deal("2S 2H 2D 2C TD 3S 3H 3D 3C 9D", *players)
    assert [plain(name[:14]) in server.text for name in TRICKS[:4]] == [True] * 4
    assert len(re.findall("^(👉|-# ⏳ (?!Not your turn))", server.text, re.MULTILINE)) == 4
    await server.slash(players[3], "leaderboard")
    writes = [r.json.get("data", r.json) for r in server.env.http_requests if isinstance(r.json, dict)]
    writes = [write for write in writes if write.get("components") or write.get("content")]
    assert {str(write["allowed_mentions"]) for write in writes} == {"{'parse': []}"}


async def test_two_members_with_one_display_name_are_told_apart(server):
    for _ in range(2):
        await server.slash(server.member("sam"), "blackjack bet", amount="100")
    assert re.findall(r"🪑 (.*) · bet 100", server.text) == ["**sam**", "**sam (2)**"]
