"""The buttons on a table and in a panel. Discord anchors a message at its foot, so places are counted from there.

Whatever stakes chips in one tap is in the upper row, and the foot row never does. So a costly button never lands where
a harmless one just was.
"""

from collections.abc import Collection

from discord import ButtonStyle

from bot.chat.layout.components import Component, Option, button, in_rows, menu, row
from bot.chat.layout.hands import ICONS, move_label
from bot.chat.layout.markup import dots
from bot.chat.tables.buttons import (
    Action,
    ActionButton,
    AmountButton,
    BetButton,
    DealButton,
    HintButton,
    MoveButton,
    OpenSeatMenu,
    PanelButton,
    RepeatBetButton,
)
from bot.locales import Language
from domain.game.hand import INSURANCE_MOVES, Move, moves_in_rules
from domain.game.round import Game, Stage
from domain.ids import TableId
from domain.table.commands import Repeat
from domain.table.round_view import RoundView
from domain.table.view import TableView

MENU_LABEL = "☰"
COSTLY = Move.DOUBLE, Move.SURRENDER, Move.SPLIT
_STYLES = {Move.HIT: ButtonStyle.success, Move.STAND: ButtonStyle.danger}
_TIMES_THE_MINIMUM = 1, 5, 25


class Rows:
    def __init__(self, table: TableId, view: TableView, t: Language, moves_seen: int | None = None) -> None:
        self._table, self._view, self.t = table, view, t
        self._next_round = view.round_number + 1
        self._moves_seen = view.round.moves_made if view.round and moves_seen is None else moves_seen or 0

    def on_the_table(self, *, hints: bool) -> list[Component]:
        view, round = self._view, self._view.round
        if view.closure:
            return []
        if round and round.stage is not Stage.OVER:
            return self._in_play(round, hints=hints)
        if view.terms.game is Game.SHOWDOWN:
            return self._in_play(None, hints=False)
        on = view.takes_bets and not view.revealing
        amounts = self.amounts(view.terms.min_bet, view.terms.max_bet, on=on)
        return [row([self.repeat(Repeat.SAME, on=on), *amounts]), row([self.bet(on=on), self.deal(on=on), self.menu()])]

    def _in_play(self, round: RoundView | None, *, hints: bool) -> list[Component]:
        """Each of the rules' moves keeps its place, and is lit if a hand in play allows it."""
        view, t = self._view, self.t
        offered, free = (round.offered, round.free_moves) if round else (frozenset(), frozenset())
        is_house = view.terms.game is Game.HOUSE
        if is_house and not (view.terms.rules.face_down and not view.mode.private):
            others = [*([self.hint()] if hints else []), self.menu()]
        else:
            others = [button(t("My cards"), PanelButton(self._table, 0), ButtonStyle.primary)]
        if round and round.stage is Stage.INSURANCE:
            return [row([self.move(Move.INSURE, offered)]), row([self.move(Move.DECLINE, offered), *others])]
        allowed = moves_in_rules(view.terms.rules) if is_house else ()
        # Split is rare, so it comes last and only when it can be played. The row is then narrow enough for a phone.
        costly = [move for move in COSTLY if move in allowed and (move is not Move.SPLIT or move in offered)]
        upper = row([self.move(move, offered, free) for move in costly])
        foot = row([self.move(Move.HIT, offered), self.move(Move.STAND, offered), *others])
        return in_rows([upper, *self.seats_to_open(), foot])

    def move(
        self, move: Move, offered: Collection[Move], free: Collection[Move] = (), *, ticked: bool = False
    ) -> Component:
        view, round = self._view, self._view.round
        # Insurance is answered once, so its buttons can keep their IDs while others answer.
        seen = 0 if move in INSURANCE_MOVES else self._moves_seen
        press = MoveButton(self._table, view.round_number, seen, move, int(move in free))
        if move is Move.STAND and round and round.stage is Stage.BANKER:
            return button(self.t("Open all"), press, _STYLES[move], on=move in offered, icon=ICONS[Move.OPEN])
        label = ("✓ " if ticked else "") + move_label(self.t, move, free)
        return button(label, press, _STYLES.get(move, ButtonStyle.secondary), on=move in offered, icon=ICONS[move])

    def seats_to_open(self) -> list[Component]:
        """The banker's menu, while there is a choice."""
        if (round := self._view.round) is None or len(round.shut) < 2:
            return []
        t, options = self.t, []
        for index in round.shut:
            box = round.boxes[index]
            cards = t.plural("{count} card", "{count} cards", len(box.hands[0].cards))
            options.append(Option(str(index), box.name, dots(cards, t("bet {chips}", chips=box.staked))))
        placeholder = f"{ICONS[Move.OPEN]} {t('Banker: open one seat')}"
        return [menu(OpenSeatMenu(self._table, self._view.round_number), placeholder, options)]

    def amounts(self, low: int, high: int, *, on: bool = True) -> list[Component]:
        times = _TIMES_THE_MINIMUM if self._view.mode.from_balances else (1, 2, 5)
        amounts = dict.fromkeys(min(low * each, high) for each in times)
        return [button(self.t.number(it), AmountButton(self._table, self._next_round, it), on=on) for it in amounts]

    def repeat(self, how: Repeat, *, on: bool = True) -> Component:
        t = self.t
        label = {Repeat.SAME: t("Same bet"), Repeat.HALF: t("½ bet"), Repeat.DOUBLE: t("2× bet")}[how]
        style = ButtonStyle.primary if how is Repeat.SAME else ButtonStyle.secondary
        return button(label, RepeatBetButton(self._table, self._next_round, how), style, on=on)

    def bet(self, *, on: bool = True) -> Component:
        return button(self.t("Bet"), BetButton(self._table), ButtonStyle.primary, on=on, icon="🪙")

    def deal(self, *, on: bool = True) -> Component:
        has_bets = any(seat.bet or seat.secret_bet for seat in self._view.seats)
        press = DealButton(self._table, self._next_round)
        return button(self.t("Deal"), press, ButtonStyle.success, on=on and has_bets, icon="🃏")

    def hint(self) -> Component:
        return button(self.t("Hint"), HintButton(self._table))

    def menu(self, *, is_open: bool = False) -> Component:
        return button(MENU_LABEL, PanelButton(self._table, int(not is_open)))

    def action(self, label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary) -> Component:
        return button(label, ActionButton(self._table, action), style)
