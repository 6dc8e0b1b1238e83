"""The games that a table can deal. A new one is a subclass of `Round`, listed here."""

from domain.game.house import HouseRound
from domain.game.round import Game
from domain.game.versus import Bank, Showdown

AnyRound = HouseRound | Showdown | Bank

GAMES: dict[Game, type[AnyRound]] = {kind.game: kind for kind in (HouseRound, Showdown, Bank)}
