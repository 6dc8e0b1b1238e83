"""The words on the table: a heading, the felt, and what happens next."""

from bot.chat.layout.hands import Faces, cards_text, hand_text
from bot.chat.layout.markup import MEDALS, bold, countdown, dots, lines, plain, shortened, small
from bot.chat.layout.rules import rules_line
from bot.locales import Language
from domain.game.round import Stage
from domain.table.round_view import BoxView, HandView, RoundView
from domain.table.standings import Standing
from domain.table.state import Closure, Phase
from domain.table.view import HeatView, TableView

_POINTER = "👉"
_CROWDED_HANDS = 4  # from here on, a phone cannot show the dealer and the buttons together
_MOST_NAMED = 3
_SHORT_CODE, _PROMISED_CODE = 8, 16


class TableText:
    def __init__(self, view: TableView, t: Language, faces: Faces, name_length: int) -> None:
        """With a `name_length` of 0, players are numbered instead of named."""
        self.view, self.t, self.faces = view, t, faces
        self._name_length = name_length
        self._numbers: dict[str, int] = {}

    def sections(self, notice: str | None) -> list[list[str]]:
        """A rule is drawn between sections, and a little space between the paragraphs of each."""
        felt = self._felt(self.view.round) if self.view.round else []
        standings = [text] if (text := self._standings()) else []
        return [section for section in ([self._heading()], felt, standings, [lines(self._next(), notice)]) if section]

    def _name(self, name: str) -> str:
        if not self._name_length:
            return self.t("Player {number}", number=self._numbers.setdefault(name, len(self._numbers) + 1))
        return shortened(name, self._name_length)

    def _heading(self) -> str:
        view, t = self.view, self.t
        if view.heat:
            progress = t("Round {number} of {rounds}", number=view.round_number, rounds=view.heat.rounds)
            title = dots(t("Blackjack night"), progress if view.round_number else None)
        else:
            title = dots(t("Blackjack"), t("Round {number}", number=view.round_number) if view.round_number else None)
        return lines(f"### {title}", small(rules_line(t, view.terms, bool(view.heat)), self._shoe(), self._next_shoe()))

    def _shoe(self) -> str:
        view, t, shoe = self.view, self.t, self.view.shoe
        if shoe is None:
            return ""
        if view.closure:
            state = None
        elif shoe.spent and not self._live and view.terms.rules.penetration:
            state = "🔀 " + t("cut card reached")
        elif shoe.fresh:
            state = "🔀 " + t("just shuffled")
        else:
            state = t.plural("{count} card left", "{count} cards left", shoe.cards_left)
        return dots(t("Shoe {commitment}", commitment=f"`{shoe.commitment[:_SHORT_CODE]}`"), state)

    def _next_shoe(self) -> str:
        """The whole commitment takes three lines of a phone, so it is shown once the next deal needs that shoe."""
        view = self.view
        shown = (
            view.next_commitment
            if view.shoe is None or view.shoe.spent
            else f"{view.next_commitment[:_PROMISED_CODE]}…"
        )
        return "" if view.closure else self.t("Next shoe {commitment}", commitment=f"`{shown}`")

    @property
    def _seats(self) -> list[tuple[str, int]]:
        return [(seat.name, seat.bet) for seat in self.view.seats]

    @property
    def _live(self) -> RoundView | None:
        round = self.view.round
        return round if round and round.stage is not Stage.OVER else None

    def _felt(self, round: RoundView) -> list[str]:
        t = self.t
        net = -sum(box.result.net for box in round.boxes if box.result)
        who = dots(f"🎩 **{t('Dealer')}**", f"**{t.signed(net)}**" if round.stage is Stage.OVER else None)
        return [lines(who, f"> {self._dealers_hand(round)}"), *map(self._box, round.boxes)]

    def _dealers_hand(self, round: RoundView) -> str:
        dealer = round.dealer
        if round.stage is Stage.OVER or dealer.total is None:
            return hand_text(self.t, dealer, self.faces, final=True)
        return dots(cards_text(dealer.cards, self.faces), self.t("shows {points}", points=dealer.total.points))

    def _box(self, box: BoxView) -> str:
        t, name = self.t, bold(self._name(box.name))
        insurance = t("insurance {chips}", chips=t.signed(box.result.insurance_net) if box.result else box.insurance)
        who = dots(
            f"{_POINTER} {name}" if box.to_act else name,
            t("bet {chips}", chips=box.staked - box.insurance),
            insurance if box.insurance else None,
            f"**{t.signed(box.result.net)}**" if box.result else None,
        )
        return lines(who, *(self._hand(hand, split=len(box.hands) > 1) for hand in box.hands))

    def _hand(self, hand: HandView, *, split: bool) -> str:
        text = f"> {hand_text(self.t, hand, self.faces, with_net=split)}"
        return f"{text} 👈" if split and hand.active else text

    def _standings(self) -> str | None:
        view, t = self.view, self.t
        if view.heat is None or view.phase is Phase.LOBBY or self._live:
            return None
        podium = view.closure is Closure.FINISHED
        rows = [self._standing(standing.place, standing, podium) for standing in view.standings]
        return lines(f"### 🏆 {t('Final standings')}" if podium else f"**{t('Standings')}**", *rows)

    def _standing(self, place: int, standing: Standing, podium: bool) -> str:
        t = self.t
        medal = MEDALS.get(place) if podium and not standing.left else None
        out = None if standing.out_in is None else t("left") if standing.left else t("out")
        return dots(f"{medal or f'`{place}`'} {bold(self._name(standing.player.name))}", t.number(standing.chips), out)

    def _next(self) -> str:
        view = self.view
        if view.closure:
            return self._farewell(view.closure)
        if view.heat and view.phase is Phase.LOBBY:
            return self._lobby(view.heat)
        if round := self._live:
            return lines(small(self._recap(), self._bets_ahead()), self._turn(round), self._closing())
        return lines(self._guests(), self._bets(), self._deal())

    def _farewell(self, ending: Closure) -> str:
        t = self.t
        if ending is Closure.FINISHED:
            return t("Good game! Play again with /blackjack night.")
        return lines(
            t("**Table closed** after ten minutes without a deal.")
            if ending is Closure.IDLE
            else t("**Table closed.**"),
            t("The tournament ended early, so it has no winner.") if self.view.heat else None,
            small(t("Undealt bets were handed back. Open a new table with /blackjack open.")),
        )

    def _lobby(self, night: HeatView) -> str:
        t, names = self.t, ", ".join(bold(self._name(seat.name)) for seat in self.view.seats)
        terms = t.plural(
            "{count} round, from {chips} tournament chips each. Your balance is not touched.",
            "{count} rounds, from {chips} tournament chips each. Your balance is not touched.",
            night.rounds,
            chips=night.chips,
        )
        return lines(
            terms,
            t("Joined: {names}", names=names) if names else None,
            t("Press **Join** to play, and **Start** once everyone is in."),
        )

    def _turn(self, round: RoundView) -> str:
        view, t = self.view, self.t
        waited_for = [bold(self._name(box.name)) for box in round.boxes if box.to_act]
        names = ", ".join(waited_for)
        if len(waited_for) > _MOST_NAMED:  # the felt points at each of them
            names = t.plural("{count} player", "{count} players", len(waited_for))
        if round.stage is Stage.INSURANCE:
            asked = t("**Insurance?** It costs half the bet and pays 2:1. Waiting for {names}.", names=names)
        else:
            asked = t("{names} to play", names=names)
        when = countdown(view.deadline) if view.deadline else ""
        limit = t("{seconds} s a turn, ending {when}", when=when, seconds=view.terms.turn_seconds)
        return lines(f"{_POINTER} {asked}", self._close_up(round), small(limit))

    def _close_up(self, round: RoundView) -> str | None:
        """At a crowded table, what the decision hangs on is repeated beside the buttons."""
        hands = [hand for box in round.boxes for hand in box.hands]
        if len(hands) < _CROWDED_HANDS or round.stage is not Stage.PLAYING:
            return None
        active, upcard = [hand for hand in hands if hand.active], cards_text(round.dealer.cards[:1], self.faces)
        if len(active) > 1:
            return self.t("Dealer: {hand}", hand=upcard)
        return self.t("{hand} against {upcard}", hand=hand_text(self.t, active[0], self.faces), upcard=upcard)

    def _closing(self) -> str | None:
        return self.t("The table closes after this round.") if self.view.closing else None

    def _recap(self) -> str:
        recap, t = self.view.recap, self.t
        if recap is None:
            return ""
        nets = (f"{plain(self._name(player.name))} {t.signed(net)}" for player, net in recap.nets)
        return t("Last round: {result}", result=dots(t("dealer had {points}", points=recap.dealer_total), *nets))

    def _guests(self) -> str:
        """Their names are not known until they sit, so they are mentioned. No mention on a table pings."""
        guests = " ".join(f"<@{member}>" for member in self.view.terms.guests or ())
        return small(self.t("Seats are reserved for {names}", names=guests)) if guests and not self.view.round else ""

    def _bets_ahead(self) -> str:
        bets = [f"{plain(self._name(name))} {self.t.number(bet)}" for name, bet in self._seats if bet]
        return self.t("Bets for the next round: {bets}", bets=dots(*bets)) if bets else ""

    def _bets(self) -> str | None:
        t, seats = self.t, self._seats
        placed = [f"{bold(self._name(name))} {t.number(bet)}" for name, bet in seats if bet]
        waiting = [plain(self._name(name)) for name, bet in seats if not bet]
        if not placed:
            return None
        still = small(t("Still to bet: {names}", names=", ".join(waiting))) if waiting else None
        return lines(t("Bets: {bets}", bets=dots(*placed)), still)

    def _deal(self) -> str:
        view, t, deadline = self.view, self.t, self.view.deadline
        if deadline is None or (view.phase is Phase.IDLE and not any(seat.bet for seat in view.seats)):
            same = t("“Same bet” repeats your last, or bets {low} if you are new.", low=view.terms.min_bet)
            return lines(t("**Place your bets.**"), small(same))
        if view.heat and view.phase is Phase.BETTING:
            return t("**Place your bets.** Cards {when}; a missed bet is the minimum.", when=countdown(deadline))
        if not view.enough_bets:
            return t("Waiting for players: this table needs at least {needed}.", needed=view.terms.rules.min_players)
        return t("The cards come {when}.", when=countdown(deadline))
