"""The words below the seats: what is worth remarking on, what happens next, and the small print."""

from bot.chat.layout.markup import MEDALS, countdown, dots, lines, small
from bot.chat.layout.rules import hit_name, rules_name
from bot.chat.tables.layout.seats import PUSHED, WAITING, Names, SeatText, net_text, waits_for_turn
from bot.locales import Language
from domain.game.round import Stage
from domain.game.side_bets import PAY_TABLES
from domain.table.round_view import BackersView, RoundView
from domain.table.standings import Standing
from domain.table.state import Closure, Phase
from domain.table.view import TableView
from domain.tournament.stages import GO_ON

_MOST_NAMED, _MOST_HITS, _MOST_RANKED, _ROUNDS_WITH_TIPS = 3, 4, 8, 3
# A code that is still to bind the host needs more digits than one that only names a shoe.
_NAMING_DIGITS, _BINDING_DIGITS = 8, 16


class Notes:
    def __init__(self, view: TableView, t: Language, names: Names, seats: SeatText) -> None:
        self._view, self.t, self._names, self._seats = view, t, names, seats

    def remarks(self, round: RoundView) -> str:
        t = self.t
        absent = [self._names.plain(box.name) for box in round.boxes if box.timed_out]
        clock = "⏰ " + t("The clock played for {names}.", names=", ".join(absent)) if absent else ""
        dealer = round.dealer.total
        pushed = self._view.terms.rules.push_22 and dealer is not None and dealer.points == 22
        push = f"{PUSHED} {t('At this table, 22 for the dealer is a push.')}" if pushed else None
        return lines(push, *self._hits(round), small(self._backers(round.backers), clock))

    def _hits(self, round: RoundView) -> list[str]:
        t = self.t
        hits = [
            (bet.amount * PAY_TABLES[bet.kind][bet.hit], box.name, bet.hit)
            for box in round.boxes
            for bet in box.side_bets
            if bet.hit
        ]
        hits.sort(reverse=True)
        shown = [
            f"🎉 {self._names.bold(name)} {hit_name(t, hit)} **{t.signed(won)}**"
            for won, name, hit in hits[:_MOST_HITS]
        ]
        if more := len(hits) - len(shown):
            shown.append(small(t.plural("{count} more side bet won.", "{count} more side bets won.", more)))
        return shown

    def _backers(self, backers: BackersView | None) -> str:
        if backers is None:
            return ""
        t = self.t
        count = t.plural("{count} backer", "{count} backers", backers.count)
        net = None if backers.net is None else f"**{net_text(t, backers.net)}**"
        return dots(f"👥 {count}", t("bet {chips}", chips=backers.staked), net)

    def insurance(self) -> str:
        return self.t("**Insurance?** It costs half the bet and pays 2:1.")

    def next(self, *, captioned: bool) -> str:
        """With `captioned`, each seat's next bet is shown under its hand already."""
        view, t = self._view, self.t
        bets = dots(None if captioned else self._next_bets(), self._backers(view.backers))
        coming = t("Next round: {bets}", bets=bets) if bets else ""
        if view.revealing:
            return lines(t("The dealer plays…"), small(coming))
        if view.round and view.round.stage is not Stage.OVER:
            closing = t("The table closes after this round.") if view.closing else None
            return lines(self._turn(view.round), small(coming or self._tip(view.round)), closing)
        return lines(self._call_for_bets(), small(self._leaders(), coming, self._guests()))

    def _turn(self, round: RoundView) -> str:
        view, t = self._view, self.t
        if view.terms.solo or view.deadline is None:
            return ""
        waited_for = [self._names.bold(box.name) for box in round.boxes if box.to_act]
        limit = t("{seconds} s a turn, ending {when}", when=countdown(view.deadline), seconds=view.terms.turn_seconds)
        a_few = 1 < len(waited_for) <= _MOST_NAMED and round.stage is Stage.PLAYING  # of more, the marks say enough
        return lines(t("{names} to play", names=", ".join(waited_for)) if a_few else None, small(limit))

    def _tip(self, round: RoundView) -> str:
        useful = self._view.round_number <= _ROUNDS_WITH_TIPS and round.stage is Stage.PLAYING
        return (
            f"{WAITING} {self.t('Not your turn? You can choose ahead.')}"
            if useful and any(map(waits_for_turn, round.boxes))
            else ""
        )

    def _next_bets(self) -> str:
        """A seat without cards shows its bet where it is."""
        view, t = self._view, self.t
        dealt_in = {box.member for box in view.round.boxes} if view.round else set()
        seats = [seat for seat in view.seats if seat.member in dealt_in and (seat.bet or seat.sitting_out)]
        if len(seats) > _MOST_NAMED and view.round and view.round.stage is not Stage.OVER:
            return t.plural("{count} bet", "{count} bets", sum(seat.bet > 0 for seat in seats))
        return dots(
            *(f"{self._names.plain(seat.name)} {self._seats.next_bet(seat) or t('sitting out')}" for seat in seats)
        )

    def _leaders(self) -> str:
        view = self._view
        leaders = [f"`{one.place}` {self._names.plain(one.player.name)}" for one in view.standings[:_MOST_NAMED]]
        return dots(f"🏆 {self.t('Standings')}", *leaders) if leaders and view.round else ""

    def _guests(self) -> str:
        """Their names are not known until they sit, so they are mentioned. No mention on a table pings."""
        terms = self._view.terms
        guests = "" if terms.solo else " ".join(f"<@{member}>" for member in terms.guests or ())
        return self.t("Seats are reserved for {names}", names=guests) if guests and not self._view.round else ""

    def _call_for_bets(self) -> str:
        view, t, terms = self._view, self.t, self._view.terms
        if view.deadline is None or (view.phase is Phase.IDLE and not any(seat.bet for seat in view.seats)):
            limits = t("From {low} to {high}", low=terms.min_bet, high=terms.max_bet)
            same = t("“Same bet” repeats your last, or bets {low} if you are new.", low=terms.min_bet)
            return lines(t("**Place your bets.**"), small(limits, same if view.round is None else ""))
        when = countdown(view.deadline)
        if view.heat and view.phase is Phase.BETTING:
            return t("**Place your bets.** Cards {when}; a missed bet is the minimum.", when=when)
        if not view.enough_bets:
            return t("Waiting for players: this table needs at least {needed}.", needed=terms.rules.min_players)
        return t("The cards come {when}.", when=when)

    def small_print(self) -> str:
        view, t, shoe = self._view, self.t, self._view.shoe
        if view.heat and view.round_number:
            round = t("Round {number} of {rounds}", number=view.round_number, rounds=view.heat.rounds)
        else:
            round = t("Round {number}", number=view.round_number) if view.round_number else ""
        parts = [t("Solo") if view.terms.solo else "", round, rules_name(t, view.terms.rules)]
        if shoe:
            shuffled = " 🔀" if shoe.fresh and view.terms.rules.penetration else ""
            parts.append(t("Shoe {commitment}", commitment=f"`{shoe.commitment[:_NAMING_DIGITS]}`{shuffled}"))
            if shoe.fresh:  # a seed can arrive so soon before the deal that it was never shown as the next shoe's
                parts.append(self._seeds(shoe.seeds_hash))
        if not view.closure:
            parts.append(t("Next shoe {commitment}", commitment=f"`{view.next_commitment[:_BINDING_DIGITS]}`"))
            parts.append(self._seeds(view.next_seeds_hash))
        return small(dots(*parts))

    def _seeds(self, digest: str | None) -> str:
        return self.t("Seeds {hash}", hash=f"`{digest[:_BINDING_DIGITS]}`") if digest else ""

    def ranking(self, *, pictured: bool) -> str:
        """Who won: a heat's standings, or the evening's, which need only their first line beside a picture."""
        view, t = self._view, self.t
        if view.heat:
            finished = view.closure is Closure.FINISHED and view.heat.number is None
            rows = (self._standing(standing, medals=finished) for standing in view.standings)
            return lines(f"### 🏆 {t('Final standings')}" if finished else f"**{t('Standings')}**", *rows)
        nets = [(self._names.bold(one.player.name), one.net) for one in view.evening[:_MOST_RANKED]]
        if not nets:
            return ""
        best = nets[0][1]
        winners = ", ".join(name for name, net in nets if net == best)
        headline = t("{names} won the evening: {net}", names=winners, net=f"**{t.signed(best)}**")
        everyone = "" if pictured else dots(*(f"{name} {t.signed(net)}" for name, net in nets))
        return lines(f"🏆 {headline}" if best > 0 else f"🎩 {t('Nobody finished ahead.')}", small(everyone))

    def _standing(self, standing: Standing, *, medals: bool) -> str:
        t = self.t
        medal = MEDALS.get(standing.place) if medals and standing.decided and not standing.left else None
        out = None if standing.out_in is None else t("left") if standing.left else t("out")
        absent = t("absent") if self._view.closure is Closure.FINISHED and not standing.decided else None
        who = f"{medal or f'`{standing.place}`'} {self._names.bold(standing.player.name)}"
        return dots(who, t.number(standing.chips), out or absent)

    def _cut(self) -> str:
        t, either_side = self.t, self._view.standings[GO_ON - 1 : GO_ON + 1]
        if len(either_side) < 2 or either_side[0].chips != either_side[1].chips:
            return t("The top two who played go on.")
        bets = (f"{self._names.plain(one.player.name)} {t.number(one.wagered)}" for one in either_side)
        tie = t("A tie goes to who bet more ({bets}), then to who joined first.", bets=", ".join(bets))
        return lines(t("The top two who played go on."), small(tie))

    def farewell(self) -> str:
        view, t = self._view, self.t
        if view.closure is Closure.FINISHED:
            is_final = view.heat is None or view.heat.number is None
            return t("Good game! Play again with /blackjack night.") if is_final else self._cut()
        if view.heat:  # the tournament's own message says what follows
            return t("**Table closed.**")
        idle = view.closure is Closure.IDLE
        again = "/blackjack solo" if view.terms.solo else "/blackjack open"
        return lines(
            t("**Table closed** after ten minutes without a deal.") if idle else t("**Table closed.**"),
            small(t("Any undealt bet was handed back. Play again with {command}.", command=again)),
        )
