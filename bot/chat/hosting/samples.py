"""One of each kind of message that the bot sends, drawn by the real layouts from made-up play."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from discord import ComponentType

from bot import locales
from bot.art.honours import draw_podium
from bot.art.scenes import Place
from bot.chat.buttons import Cancel, Home
from bot.chat.casinos.hello import hello_buttons, hello_text
from bot.chat.layout.components import Attachment, Component, Drawing, Option, button, menu, picker, row
from bot.chat.layout.hands import Faces
from bot.chat.layout.rules import PRESET_NAMES
from bot.chat.tables.layout.message import PICTURE_FILE, Style, table_message
from bot.chat.tables.layout.pictures import picture_of
from bot.chat.tournaments.layout import PODIUM_FILE, tournament_message
from bot.tournaments.hosted import Hosted
from domain.casino_settings import CasinoSettings
from domain.game.hand import Move
from domain.game.round import Stage
from domain.game.rules import SEATS
from domain.game.wagers import WagerKind
from domain.ids import AccountId, CasinoId, ChannelId, MemberId, TableId, TournamentId
from domain.table import Context, apply, open_table
from domain.table.commands import Bet, CallForDeal, Close, Play, Sit
from domain.table.state import Look, Player, Table
from domain.table.view import public_view
from domain.tournament.plan import Plan
from domain.tournament.sign_up import open_sign_up
from domain.tournament.state import DrawnHeat, HeatResult, Phase, Score

_NOWHERE = 1
"""The ID of no table and no tournament, so a press on a sample is told that it has closed."""
_MEMBERS = [MemberId(number) for number in range(1, SEATS + 1)]
_PLAYERS = [Player(member, AccountId(member), f"Player {member}") for member in _MEMBERS]
_BALANCES = {player.account: 10_000 for player in _PLAYERS}
_TERMS = CasinoSettings().table_terms()


class Sample(NamedTuple):
    name: str
    text: str | None = None
    view: Drawing | None = None
    files: Sequence[Attachment] = ()


def samples(faces: Faces) -> list[Sample]:
    t = locales.choose()
    cancel = button(t("Cancel"), Cancel())
    return [
        Sample("the hello", hello_text(t), Drawing(row(hello_buttons(t)))),
        Sample("an answer with a button", t("Done."), Drawing(row([cancel]))),
        Sample("an answer with menus", t("Done."), Drawing(*_menus(t))),
        Sample("a file", files=[Attachment("balances.csv", b"user_id,name,balance\n")]),
        Sample("a picture", files=[Attachment(PODIUM_FILE, _podium())]),
        *_tables(faces),
        *_tournaments(),
    ]


def _menus(t: locales.Language) -> list[Component]:
    channels = picker(Home(), t("Choose a channel"), ComponentType.channel_select)
    return [menu(Cancel(), t("Rules"), [Option(name, t(words)) for name, words in PRESET_NAMES.items()]), channels]


def _tables(faces: Faces) -> Iterator[Sample]:
    t = locales.choose()
    # Shoes are tried until the dealer shows an ace and has no blackjack, which brings every stage.
    rounds = (_play_a_round(f"{number:064x}") for number in count())
    stages = next(stages for stages in rounds if {Stage.INSURANCE, Stage.PLAYING} <= stages.keys())
    playing, over = stages[Stage.PLAYING], stages[Stage.OVER]

    def sample(name: str, table: Table, language: locales.Language = t) -> Sample:
        view = public_view(table, _BALANCES)
        picture = picture_of(view, language)
        style = Style(language, faces, picture=picture.description if picture else None)
        files = [Attachment(PICTURE_FILE, picture.draw())] if picture else []
        return Sample(name, view=Drawing(*table_message(TableId(_NOWHERE), view, style)), files=files)

    yield sample("a table taking bets", stages[None])
    yield sample("a table offering insurance", stages[Stage.INSURANCE])
    for language in map(locales.choose, locales.CODES):
        yield sample(f"a table in play, in {language.name}", playing, language)
    yield sample("the felt", replace(playing, terms=replace(playing.terms, look=Look.FELT)))
    yield sample("a round's result", over)
    yield sample("a closed table", apply(over, Close(None, moderator=True), _context(""))[0])


def _context(secret: str) -> Context:
    return Context(time.time(), secret, balances=_BALANCES)


def _play_a_round(secret: str) -> dict[Stage | None, Table]:
    """A full table as each stage begins. Before the deal the stage is None."""
    context = _context(secret)
    table = open_table(_TERMS, _MEMBERS[0], context)
    for player in _PLAYERS:
        table, _ = apply(table, Sit(player), context)
    stages: dict[Stage | None, Table] = {}
    for player in _PLAYERS:
        stages[None] = table
        table, _ = apply(table, Bet(player, 500, side={WagerKind.PAIRS: 100}), context)
    if table.round is None:
        table, _ = apply(table, CallForDeal(_MEMBERS[0], 1), context)
    while round := table.live_round:
        stages.setdefault(round.stage, table)
        move = Move.DECLINE if round.stage is Stage.INSURANCE else Move.STAND
        table, _ = apply(table, Play(_MEMBERS[round.to_act[0]], move, 1, len(round.moves)), context)
    return {**stages, Stage.OVER: table}


def _tournaments() -> Iterator[Sample]:
    t, now = locales.choose(), time.time()
    lobby = open_sign_up(Plan(terms=_TERMS, rounds=10, chips=10_000), None, now + 3600, now)
    lobby = replace(lobby, entrants=tuple(_PLAYERS))
    result = HeatResult(
        10, tuple(Score(player.account, place, 20_000 // place) for place, player in enumerate(_PLAYERS, 1))
    )
    final = DrawnHeat(tuple(_BALANCES), result=result)
    finished = replace(lobby, phase=Phase.FINISHED, stages=((final,),), winners=final.accounts[:1])
    for name, tournament in ("a tournament's lobby", lobby), ("a tournament's podium", finished):
        night = Hosted(TournamentId(_NOWHERE), CasinoId(_NOWHERE), ChannelId(_NOWHERE), t.code, tournament)
        files = [Attachment(PODIUM_FILE, _podium())] if tournament.is_over else []
        yield Sample(name, view=Drawing(*tournament_message(t, night, [], str, picture=bool(files))), files=files)


def _podium() -> bytes:
    places = [Place(place, player.name, 20_000 // place) for place, player in enumerate(_PLAYERS, 1)]
    return draw_podium("Blackjack night", "A sample", places)
