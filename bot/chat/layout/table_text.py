"""The words on the table: a heading, the felt, and what happens next."""

from bot.chat.layout.hands import Faces, cards_text, hand_text
from bot.chat.layout.markup import bold, countdown, dots, lines, plain, shortened, small
from bot.chat.layout.rules import rules_line
from bot.locales import Language
from domain.round import Pace, Stage
from domain.table.state import Ending, Night, Standing, Wait
from domain.table.view import BoxView, HandView, RoundView, TableView

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_POINTER = "👉"
_MOST_LARGE_HANDS = 4  # more than these, at heading size, would not fit a phone's screen


class TableText:
    def __init__(self, view: TableView, t: Language, faces: Faces, name_length: int) -> None:
        """With a `name_length` of 0, players are numbered instead of named."""
        self.view, self.t, self.faces = view, t, faces
        self._name_length = name_length
        self._numbers: dict[str, int] = {}

    def blocks(self, notice: str | None) -> list[str]:
        view = self.view
        felt = self._felt(view.round) if view.round else None
        blocks = self._heading(), felt, self._standings(), lines(self._next(), notice)
        return [block for block in blocks if block]

    def _name(self, name: str) -> str:
        if not self._name_length:
            return self.t("Player {number}", number=self._numbers.setdefault(name, len(self._numbers) + 1))
        return shortened(name, self._name_length)

    def _heading(self) -> str:
        view, t = self.view, self.t
        if view.night:
            progress = t("Round {number} of {rounds}", number=view.round_number, rounds=view.night.rounds)
            title = dots(t("Blackjack night"), progress if view.round_number else None)
        else:
            title = dots(t("Blackjack"), t("Round {number}", number=view.round_number) if view.round_number else None)
        return lines(f"### {title}", small(rules_line(t, view.terms, bool(view.night)), self._shoe()))

    def _shoe(self) -> str:
        view, t, shoe = self.view, self.t, self.view.shoe
        if shoe is None:
            state = None
        elif shoe.spent and not self._live and view.terms.rules.penetration:
            state = "🔀 " + t("cut card reached")
        elif shoe.fresh:
            state = "🔀 " + t("just shuffled")
        else:
            state = t.plural("{count} card left", "{count} cards left", shoe.cards_left)
        return dots(
            t("Shoe {commitment}", commitment=f"`{shoe.commitment[:8]}`") if shoe else None,
            None if view.ending else state,
            None if view.ending else t("Next shoe {commitment}", commitment=f"`{view.next_commitment}`"),
        )

    @property
    def _live(self) -> RoundView | None:
        round = self.view.round
        return round if round and round.stage is not Stage.OVER else None

    def _felt(self, round: RoundView) -> str:
        t, dealer = self.t, round.dealer
        few = sum(len(box.hands) for box in round.boxes) <= _MOST_LARGE_HANDS
        if round.stage is Stage.OVER:
            net = -sum(box.result.net for box in round.boxes if box.result)
            who, cards = (
                dots(f"**{t('Dealer')}**", f"**{t.signed(net)}**"),
                hand_text(t, dealer, self.faces, final=True),
            )
        else:
            shows = t("shows {points}", points=dealer.total.points if dealer.total else 0)
            who, cards = f"**{t('Dealer')}**", dots(cards_text(dealer.cards, self.faces), shows)
        return lines(who, f"### {cards}", *(self._box(box, few) for box in round.boxes))

    def _box(self, box: BoxView, few: bool) -> str:
        t = self.t
        insurance = t("insurance {chips}", chips=t.signed(box.result.insurance_net) if box.result else box.insurance)
        who = dots(
            f"{_POINTER} {bold(self._name(box.name))}" if box.to_act else bold(self._name(box.name)),
            t("bet {chips}", chips=box.staked - box.insurance),
            insurance if box.insurance else None,
            f"**{t.signed(box.result.net)}**" if box.result else None,
        )
        return lines(who, *(self._hand(hand, few, split=len(box.hands) > 1) for hand in box.hands))

    def _hand(self, hand: HandView, few: bool, *, split: bool) -> str:
        text = hand_text(self.t, hand, self.faces)
        if split and hand.net:
            text += f" {self.t.signed(hand.net)}"
        if split and hand.active:
            text += " 👈"
        return f"### {text}" if few or (hand.active and self.view.terms.pace is Pace.TURNS) else text

    def _standings(self) -> str | None:
        view, t = self.view, self.t
        if view.night is None or not view.night.started or self._live:
            return None
        podium = view.ending is Ending.FINISHED
        rows = [self._standing(place, standing, podium) for place, standing in view.standings]
        return lines(f"### 🏆 {t('Final standings')}" if podium else f"**{t('Standings')}**", *rows)

    def _standing(self, place: int, standing: Standing, podium: bool) -> str:
        t = self.t
        medal = MEDALS.get(place) if podium and not standing.left else None
        out = None if standing.out_in is None else t("left") if standing.left else t("out")
        return dots(f"{medal or f'`{place}`'} {bold(self._name(standing.player.name))}", t.number(standing.chips), out)

    def _next(self) -> str:
        view = self.view
        if view.ending:
            return self._farewell(view.ending)
        if view.night and not view.night.started:
            return self._lobby(view.night)
        if round := self._live:
            return lines(small(self._recap(), self._bets_ahead()), self._turn(round), self._closing())
        return lines(self._bets(), self._deal())

    def _farewell(self, ending: Ending) -> str:
        t = self.t
        if ending is Ending.FINISHED:
            return t("Good game! Play again with /blackjack night.")
        return lines(
            t("**Table closed** after ten minutes without a deal.")
            if ending is Ending.IDLE
            else t("**Table closed.**"),
            t("The tournament ended early, so it has no winner.") if self.view.night else None,
            small(t("Undealt bets were handed back. Open a new table with /blackjack open.")),
        )

    def _lobby(self, night: Night) -> str:
        t, names = self.t, ", ".join(bold(self._name(name)) for name, _ in self.view.bets)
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
        names = ", ".join(bold(self._name(box.name)) for box in round.boxes if box.to_act)
        if round.stage is Stage.INSURANCE:
            asked = t("Insurance, {names}? It costs half the bet and pays 2:1.", names=names)
        else:
            asked = t("{names} to play", names=names)
        when = countdown(view.clock.ends) if view.clock else ""
        limit = t("Time runs out {when} ({seconds} s a turn)", when=when, seconds=view.terms.turn_seconds)
        return lines(f"{_POINTER} {asked}", small(limit))

    def _closing(self) -> str | None:
        return self.t("The table closes after this round.") if self.view.closing else None

    def _recap(self) -> str:
        recap, t = self.view.recap, self.t
        if recap is None:
            return ""
        nets = (f"{plain(self._name(player.name))} {t.signed(net)}" for player, net in recap.nets)
        return t("Last round: {result}", result=dots(t("dealer had {points}", points=recap.dealer_total), *nets))

    def _bets_ahead(self) -> str:
        bets = [f"{plain(self._name(name))} {self.t.number(bet)}" for name, bet in self.view.bets if bet]
        return self.t("Bets for the next round: {bets}", bets=dots(*bets)) if bets else ""

    def _bets(self) -> str | None:
        t, seats = self.t, self.view.bets
        placed = [f"{bold(self._name(name))} {t.number(bet)}" for name, bet in seats if bet]
        waiting = [plain(self._name(name)) for name, bet in seats if not bet]
        if not placed:
            return None
        still = small(t("Still to bet: {names}", names=", ".join(waiting))) if waiting else None
        return lines(t("Bets: {bets}", bets=dots(*placed)), still)

    def _deal(self) -> str:
        view, t, clock = self.view, self.t, self.view.clock
        if clock is None or (clock.waits_for is Wait.IDLE and not any(bet for _, bet in view.bets)):
            return t("**Place your bets.** Press Bet, or Same bet to repeat your last (the minimum if you are new).")
        if view.night and clock.waits_for is Wait.BETS:
            return t("**Place your bets.** Cards {when}; a missed bet is the minimum.", when=countdown(clock.ends))
        if not view.enough_bets:
            return t("Waiting for players: this table needs at least {needed}.", needed=view.terms.rules.min_players)
        return t("The cards come {when}.", when=countdown(clock.ends))
