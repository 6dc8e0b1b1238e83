"""A member's private panel at a table: their hand or their bet, the moves that they have, and the menu."""

from discord import ButtonStyle

from bot.chat.buttons import Home
from bot.chat.layout.components import Component, button, in_rows, row
from bot.chat.layout.hands import MOVES, cards_text, hand_text, move_label, net_text
from bot.chat.layout.markup import bold, countdown, dots, lines, plain, small
from bot.chat.layout.rules import side_bet_name
from bot.chat.tables.buttons import Action, BackAgainButton, BetButton, FollowButton
from bot.chat.tables.layout.message import Style
from bot.chat.tables.layout.rows import COSTLY, Rows
from bot.chat.tables.layout.seats import CHIPS, Names, SeatText, wager_results
from bot.locales import N_, Language
from bot.tables.session import Session
from domain.game.hand import Move
from domain.game.round import Game
from domain.game.wagers import most_to_follow
from domain.ids import MemberId, is_chat
from domain.table.commands import Repeat
from domain.table.private import PrivateView
from domain.table.state import Bets
from domain.table.view import TableView

_NAME_LENGTH = 12


class PanelLayout:
    def __init__(self, session: Session, view: TableView, mine: PrivateView, member: MemberId, style: Style) -> None:
        self._session, self._view, self._mine, self._member, self._style = session, view, mine, member, style
        self.t, self._table = style.language, session.place.table_id
        self._rows = Rows(self._table, view, self.t, mine.moves_seen)
        self._seats = SeatText(self.t, style.faces, Names(self.t, view, _NAME_LENGTH, {}))

    def text(self, note: str | None) -> str:
        """The note comes first, because it answers the press."""
        t, view = self.t, self._view
        if view.closure:
            return lines(note, self._last_hand(), t("**Table closed.**"))
        body = lines(self._hands() or self._last_hand(), self._plan(), self._bets(), self._backing())
        if self._mine.seated and view.round is None and view.terms.game is not Game.HOUSE:
            body = lines(t("Your cards will show here, and only you can see them."), body)
        return lines(note, body, small(self._small_print())) or t("You are watching this table.")

    def rows(self, *, with_menu: bool) -> list[Component]:
        if self._view.closure:
            return []
        *upper, foot = self._moves() if self._mine.moves else self._betting()
        return in_rows(
            [
                *(self._menu() if with_menu else ()),
                *upper,
                row([*foot["components"], self._rows.menu(is_open=with_menu)]),
            ]
        )

    def _hands(self) -> str:
        t, round, faces = self.t, self._view.round, self._style.faces
        if not (round and self._mine.hands):
            return ""
        if round.dealer is None:
            rivals = [self._seats.brief(box) for box in round.boxes if box.member != self._member]
            return lines(small(*rivals), "### " + t("You: {hand}", hand=hand_text(t, self._mine.hands[0], faces)))
        upcard = cards_text(round.dealer.cards[:1], faces)
        return lines(
            *(
                "### " + t("{hand} against {upcard}", hand=hand_text(t, hand, faces), upcard=upcard)
                if hand.active
                else hand_text(t, hand, faces)
                for hand in self._mine.hands
            )
        )

    def _last_hand(self) -> str:
        t, round, faces = self.t, self._view.round, self._style.faces
        box = next((box for box in round.boxes if box.member == self._member), None) if round else None
        if round is None or box is None:
            return ""
        if round.dealer:
            others = [t("Dealer: {hand}", hand=hand_text(t, round.dealer, faces, final=True))]
        else:
            others = [self._seats.brief(other) for other in round.boxes if other is not box]
        hands = " ".join(hand_text(t, hand, faces, final=True) for hand in box.hands)
        net = None if box.net is None else f"**{net_text(t, box.net)}**"
        return lines(small(*others), dots(t("You: {hand}", hand=hands), *wager_results(t, box), net))

    def _plan(self) -> str | None:
        t, mine, deadline = self.t, self._mine, self._view.deadline
        if mine.away:
            return t("The clock has been playing for you. Tap **I'm back** to play again.")
        if mine.planned:
            move = move_label(t, mine.planned, mine.free_moves)
            return t("**{move}** will be played when your turn comes. You can change it until then.", move=move)
        if mine.dropped_plan:
            return t("You can no longer pay for **{move}**, so choose again.", move=t(MOVES[mine.dropped_plan]))
        if mine.to_act and deadline and self._view.mode.turn_clock:
            can_only_stand = self._view.terms.game is not Game.HOUSE and set(mine.moves) == {Move.STAND}
            return lines(
                t("👉 **Your turn.** Time runs out {when}.", when=countdown(deadline)),
                t("Press **Stand**. Your total stays secret until the hands are turned.") if can_only_stand else None,
            )
        if mine.is_banker and not mine.to_act:
            return t("You have the bank, so you play last.")
        return t("Choose your first move now, and it is played when your turn comes.") if mine.may_plan else None

    def _bets(self) -> str | None:
        t, mine = self.t, self._mine
        if mine.bets:
            placed = N_("Next round: {bets}") if self._view.live_round else N_("On the table: {bets}")
            return t(placed, bets=bets_text(t, mine.bets))
        return (
            t("You sit out the next round and keep your seat. A bet brings you back in.") if mine.sitting_out else None
        )

    def _backing(self) -> str:
        t, mine, parts = self.t, self._mine, []
        if mine.backed_net is not None:
            parts.append(t("Your last bet behind: {net}", net=f"**{net_text(t, mine.backed_net)}**"))
        if riding := mine.riding:
            name = bold(self._session.name_of(riding.backed))
            parts.append(t("Your {chips} behind {name} is in play.", chips=riding.amount, name=name))
        if mine.refunded:
            parts.append(t("Your {chips} behind was not dealt, and has been handed back.", chips=mine.refunded))
        if backing := mine.backing:
            name, most = (
                bold(self._session.name_of(backing.backed)),
                most_to_follow(self._view.terms.rules, backing.amount),
            )
            parts.append(t("You have {chips} behind {name}'s next hand.", chips=backing.amount, name=name))
            if most and backing.follows:
                parts.append(t("You follow doubles and splits, which can cost up to {most} more.", most=most))
            elif most:
                parts.append(
                    t("You stay flat on doubles and splits. Following them could cost up to {most} more.", most=most)
                )
            parts.append(
                small(t("They decide, and you share a surrender. If they are not dealt in, your chips come back."))
            )
        return lines(*parts)

    def _small_print(self) -> str:
        t, mine = self.t, self._mine
        prices = [
            t("{move} costs {chips}", move=t(MOVES[move]), chips=price) for move, price in sorted(mine.prices.items())
        ]
        if mine.may_bet and not (mine.moves or mine.bets):
            prices.append(
                t("{move} costs {chips}", move=t("Same bet"), chips=mine.same_bets.total) if mine.last_bets else ""
            )
        return dots(None if mine.chips is None else f"{CHIPS} **{t.number(mine.chips)}**", self._gap(), *prices)

    def _gap(self) -> str | None:
        t, gap, heat = self.t, self._mine.gap, self._view.heat
        if gap is None or heat is None:
            return None
        if heat.advancing > 1:
            return t("{chips} above the cut", chips=gap) if gap > 0 else t("{chips} short of the cut", chips=-gap)
        if gap == 0:
            return t("level with the leader")
        return t("leading by {chips}", chips=gap) if gap > 0 else t("{chips} behind the leader", chips=-gap)

    def _moves(self) -> list[Component]:
        t, mine, rows = self.t, self._mine, self._rows

        def drawn(*moves: Move) -> list[Component]:
            return [rows.move(move, mine.moves, mine.free_moves, ticked=move is mine.planned) for move in moves]

        is_insurance = Move.DECLINE in mine.moves
        upper = drawn(*(move for move in (*COSTLY, Move.INSURE) if move in mine.moves))
        foot = drawn(Move.DECLINE) if is_insurance else drawn(Move.HIT, Move.STAND)
        undo = [rows.action(t("Decide on my turn"), Action.CANCEL_PLAN)] if mine.planned else []
        seats = rows.seats_to_open() if mine.is_banker else []
        return [*seats, row([*upper, *undo]), row([*foot, *([rows.hint()] if self._style.hints else [])])]

    def _betting(self) -> list[Component]:
        t, mine, rows = self.t, self._mine, self._rows
        if mine.away:
            return [row([rows.action(t("I'm back"), Action.COME_BACK, ButtonStyle.primary)])]
        if backing := mine.backing:
            label, follow = (
                t("Stay flat") if backing.follows else t("Follow"),
                FollowButton(self._table, int(not backing.follows)),
            )
            has_choice = most_to_follow(self._view.terms.rules, backing.amount) > 0
            return [
                row([button(label, follow)] if has_choice else []),
                row([rows.action(t("Take my bet back"), Action.TAKE_BACK)]),
            ]
        if not mine.seated and (last := self._session.last_backing(self._member)):
            again = BackAgainButton(self._table, last[0], last[1].amount, int(last[1].follows))
            repeat = button(t("Same again: {chips}", chips=last[1].amount), again, ButtonStyle.primary)
            return [row([repeat]), row([])]
        if not mine.may_bet:
            return [row([])]
        upper = list(map(rows.repeat, Repeat)) if mine.last_bets else rows.amounts(*mine.limits)
        side_bets = [button(t("Side bets"), BetButton(self._table, 1))] if self._view.terms.side_bets else []
        deal = [rows.deal()] if mine.bets and not self._view.live_round else []
        return [row(upper), row([rows.bet(), *(deal or side_bets)])]

    def _menu(self) -> list[Component]:
        t, view, mine, action = self.t, self._view, self._mine, self._rows.action
        about = [action(t("Rules"), Action.RULES), action(t("Shoe"), Action.SHOE), button(t("Home"), Home(apart=1))]
        if is_chat(self._session.place.casino_id) and not view.mode.private:
            about.append(action(t("Show the table"), Action.SHOW))
        is_casual, seat = view.mode.waits_for_company and not view.closing, []
        if mine.may_bet and (mine.moves or mine.backing):
            seat.append(self._rows.bet())
        if mine.may_bet and mine.moves and mine.last_bets:
            seat.append(self._rows.repeat(Repeat.SAME))
        if mine.may_bet and view.terms.side_bets and mine.bets and not (mine.moves or view.live_round):
            seat.append(button(t("Side bets"), BetButton(self._table, 1)))
        if is_casual and mine.seated and not mine.sitting_out:
            seat.append(action(t("Sit out"), Action.SIT_OUT))
        if is_casual and view.seats and not mine.seated:
            seat.append(action(t("Back a player"), Action.BACK_A_PLAYER))
        if mine.seated:
            seat.append(action(t("Leave"), Action.LEAVE))
        return [row(about), row(seat)]


def bets_text(t: Language, bets: Bets) -> str:
    side = (f"{side_bet_name(t, kind)} {t.number(chips)}" for kind, chips in bets.side.items())
    return dots(t("bet {chips}", chips=bets.main), *side)


def shoe_text(t: Language, view: TableView) -> str:
    """The whole of the codes that the table shows in brief, and the last result."""
    shoe, recap = view.shoe, view.recap if view.terms.game is Game.HOUSE else None
    nets = [f"{plain(player.name)} {net_text(t, net)}" for player, net in recap.nets] if recap else []

    def codes(title: str, seeds: str | None) -> str:
        return dots(title, seeds and t("Seeds {hash}", hash=f"`{seeds}`"))

    present = None
    if shoe:
        left = t.plural("{count} card left", "{count} cards left", shoe.cards_left)
        title = t("Shoe {commitment}", commitment=f"`{shoe.commitment}`")
        present = lines(codes(title, shoe.seeds_hash), small(t("cut card reached") if shoe.spent else left))
    return lines(
        present,
        codes(t("Next shoe {commitment}", commitment=f"`{view.next_commitment}`"), view.next_seeds_hash),
        small(
            t("Last round: {result}", result=dots(t("dealer had {points}", points=recap.dealer_total), *nets))
            if recap
            else "",
            t("A shoe that is shared can be counted. /fairness shows how to check one."),
        ),
    )
