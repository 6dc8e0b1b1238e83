"""The words below the seats: what is worth remarking on, what happens next, and the small print."""

from bot.chat.layout.badges import feat_text
from bot.chat.layout.hands import GAME_NAMES, net_text
from bot.chat.layout.markup import MEDALS, countdown, dots, lines, mentions, small
from bot.chat.layout.rules import hit_name, rules_name
from bot.chat.tables.layout.seats import PUSHED, WAITING, Names, SeatText, featured, waits_for_turn
from bot.locales import N_, Language
from domain.badges import Feat
from domain.game.round import Game, Stage
from domain.game.side_bets import PAY_TABLES
from domain.table.round_view import BackersView, RoundView
from domain.table.standings import Standing
from domain.table.state import Closure, Phase
from domain.table.view import TableView
from domain.tournament.stages import GO_ON

_MOST_NAMED, _MOST_HITS, _MOST_RANKED, _ROUNDS_WITH_TIPS = 3, 4, 8, 3
CODE_DIGITS = 16
"""Enough of a shoe's code to bind the host."""
_REMARKS = {
    "comeback": N_("From {number} down to ahead. What a comeback, {name}!"),
    "streak": N_("That is {number} in a row for {name}."),
    "bad beat": N_("Beaten on {number}. Hard luck, {name}."),
}


class Notes:
    def __init__(self, view: TableView, t: Language, names: Names, seats: SeatText) -> None:
        self._view, self.t, self._names, self._seats = view, t, names, seats

    def remarks(self, round: RoundView, earned: tuple[str, Feat] | None) -> str:
        t = self.t
        absent = [self._names.plain(box.name) for box in round.boxes if box.timed_out]
        clock = "⏰ " + t("The clock played for {names}.", names=", ".join(absent)) if absent else ""
        dealer = round.dealer.total if round.dealer else None
        pushed = self._view.terms.rules.push_22 and dealer is not None and dealer.points == 22
        push = f"{PUSHED} {t('At this table, 22 for the dealer is a push.')}" if pushed else None
        dealers_line = self._dealers_line(earned)
        return lines(push, *self._hits(round), small(self._backers(round.backers), clock), dealers_line)

    def _dealers_line(self, earned: tuple[str, Feat] | None) -> str | None:
        t, remark = self.t, self._view.remark
        if earned:
            name, feat = earned
            said = t("A badge for {name}: {badge}", name=self._names.plain(name), badge=feat_text(t, feat))
        elif remark:
            said = t(_REMARKS[remark.kind], name=self._names.plain(remark.name), number=remark.number)
        else:
            return None
        return f"🎩 *{said}*"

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
            f"🎉 {self._names.bold(name)} · {hit_name(t, hit)} **{t.signed(won)}**"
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
            return lines(t("The dealer plays…") if view.terms.game is Game.HOUSE else t("Showdown…"), small(coming))
        if view.round and view.round.stage is not Stage.OVER:
            closing = t("The table closes after this round.") if view.closing else None
            return lines(self._turn(view.round), small(coming or self._tip(view.round)), closing)
        return lines(self._call_for_bets(), small(self._leaders(), coming, self._guests()))

    def _turn(self, round: RoundView) -> str:
        view, t = self._view, self.t
        if not view.mode.turn_clock or view.deadline is None:
            return ""
        waited_for = [self._names.bold(box.name) for box in round.boxes if box.to_act]
        limit = t("Time runs out {when}.", when=countdown(view.deadline))
        # One hand in play is drawn large, with its name, and of many the marks say enough.
        a_few = featured(round) is None and len(waited_for) <= _MOST_NAMED and round.stage is Stage.PLAYING
        return lines(t("{names} to play", names=", ".join(waited_for)) if a_few else None, small(limit))

    def _tip(self, round: RoundView) -> str:
        if self._view.terms.game is not Game.HOUSE:
            return self._how_to_play(round)
        useful = self._view.round_number <= _ROUNDS_WITH_TIPS and round.stage is Stage.PLAYING
        return (
            f"{WAITING} {self.t('Not your turn? You can choose ahead.')}"
            if useful and any(map(waits_for_turn, round.boxes))
            else ""
        )

    def _how_to_play(self, round: RoundView) -> str:
        t = self.t
        if round.stage is Stage.BANKER:
            return t("On 16 or more the banker may open seats, which settles them now, and then draw against the rest.")
        return t("Tap **My cards** to see your hand.") if self._view.round_number <= _ROUNDS_WITH_TIPS else ""

    def _next_bets(self) -> str:
        """A seat without cards shows its bet where it is."""
        view, t = self._view, self.t
        dealt_in = {box.member for box in view.round.boxes} if view.round else set()
        seats = [
            seat for seat in view.seats if seat.member in dealt_in and (self._seats.next_bet(seat) or seat.sitting_out)
        ]
        if len(seats) > _MOST_NAMED and view.round and view.round.stage is not Stage.OVER:
            return t.plural("{count} bet", "{count} bets", sum(seat.bet > 0 or seat.secret_bet for seat in seats))
        return dots(
            *(f"{self._names.plain(seat.name)} {self._seats.next_bet(seat) or t('sitting out')}" for seat in seats)
        )

    def _leaders(self) -> str:
        view = self._view
        leaders = [f"`{one.place}` {self._names.plain(one.player.name)}" for one in view.standings[:_MOST_NAMED]]
        return dots(f"🏆 {self.t('Standings')}", *leaders) if leaders[2:] and view.round else ""

    def _guests(self) -> str:
        """Their names are not known until they sit, so they are mentioned. No mention on a table pings."""
        terms = self._view.terms
        guests = "" if self._view.mode.private else mentions(terms.guests or ())
        return self.t("Seats are reserved for {names}", names=guests) if guests and not self._view.round else ""

    def _call_for_bets(self) -> str:
        view, t, terms = self._view, self.t, self._view.terms
        if view.deadline is None or (view.phase is Phase.IDLE and not any(seat.bet for seat in view.seats)):
            limits = t("From {low} to {high}", low=terms.min_bet, high=terms.max_bet)
            how = t("Tap an amount to sit down, or **Bet** to type one.")
            return lines(t("**Place your bets.**"), small(dots(limits, how if view.round is None else None)))
        when = countdown(view.deadline)
        if view.heat and view.phase is Phase.BETTING:
            banker = next((self._names.bold(seat.name) for seat in view.seats if seat.banker), None)
            return lines(
                t("🔒 **The final hand.** Bets stay secret until the deal.")
                if self._round_shown == view.heat.rounds
                else None,
                t("{name} has the bank.", name=banker) if banker else None,
                t("**Place your bets.** Cards {when}; a missed bet is the minimum.", when=when),
            )
        if not view.enough_bets:
            return t("Waiting for players: this table needs at least {needed}.", needed=terms.rules.min_players)
        return t("The cards come {when}.", when=when)

    @property
    def _round_shown(self) -> int:
        """The round being played, or in a heat, the one being bet on."""
        view = self._view
        is_being_bet = view.heat and view.takes_bets and not (view.live_round or view.revealing)
        return view.round_number + bool(is_being_bet)

    def small_print(self) -> str:
        view, t, number = self._view, self.t, self._round_shown
        if view.heat and number:
            round = t("Round {number} of {rounds}", number=number, rounds=view.heat.rounds)
        else:
            round = t("Round {number}", number=number) if number else ""
        game = rules_name(t, view.terms.rules) if view.terms.game is Game.HOUSE else t(GAME_NAMES[view.terms.game])
        return small(dots(t("Solo") if view.mode.private else "", round, game, *self._shoe()))

    def _shoe(self) -> list[str]:
        """The code of a shoe that is about to be opened. Late words can be shown only in its first round."""
        view, shoe = self._view, self._view.shoe
        if view.closure or view.revealing:
            return []
        if not view.live_round and (shoe is None or shoe.spent):
            code = self.t("Next shoe {commitment}", commitment=f"`{view.next_commitment[:CODE_DIGITS]}`")
            return [code, self._seeds(view.next_seeds_hash)]
        if shoe and shoe.fresh and view.live_round:
            return ["🔀" if view.terms.rules.penetration else "", self._seeds(shoe.seeds_hash)]
        return []

    def _seeds(self, digest: str | None) -> str:
        return self.t("Seeds {hash}", hash=f"`{digest[:CODE_DIGITS]}`") if digest else ""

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
        if self._view.terms.game is Game.SHOWDOWN:
            return lines(t("The top two who played go on."), small(t("A tie goes to who won more pots.")))
        bets = (f"{self._names.plain(one.player.name)} {t.number(one.wagered)}" for one in either_side)
        tie = t("A tie goes to who bet more ({bets}), then to who joined first.", bets=", ".join(bets))
        return lines(t("The top two who played go on."), small(tie))

    def farewell(self) -> str:
        view, t = self._view, self.t
        if view.closure is Closure.FINISHED:
            is_final = view.heat is None or view.heat.number is None
            return t("Good game!") if is_final else self._cut()
        if view.heat:  # the tournament's own message says what follows
            return t("**Table closed.**")
        idle = view.closure is Closure.IDLE
        again = "/blackjack solo" if view.mode.private else "/blackjack open"
        return lines(
            t("**Table closed** after ten minutes without a deal.") if idle else t("**Table closed.**"),
            small(t("Any undealt bet was handed back. Play again with {command}.", command=again)),
        )
