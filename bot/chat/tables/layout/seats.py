"""The hands on the table, in words: the dealer's and the one in play as headings, and every other seat on a line."""

from collections.abc import Mapping

from bot.chat.layout.badges import badged
from bot.chat.layout.hands import Faces, cards_text, net_text, total_text
from bot.chat.layout.markup import bold, dots, lines, plain, shortened, small
from bot.chat.layout.rules import side_bet_name
from bot.locales import Language
from domain.game.hand import Move
from domain.game.round import Stage
from domain.game.rules import Rules
from domain.game.settlement import Outcome
from domain.ids import MemberId
from domain.table.round_view import BoxView, HandView, RoundView
from domain.table.view import SeatView, TableView

# Each differs from the others in shape, not only in colour.
TO_ACT, WAITING, DONE, SEATED, RESTING = "👉", "⏳", "✋", "🪑", "💤"
NATURAL, WON, PUSHED, LOST, BUST, SURRENDERED = "🌟", "✅", "🤝", "❌", "💥", "🏳️"
CHIPS, INSURED, FREE, BANKER = "🪙", "🛡️", "🎁", "🎩"
_FIXED_SPACE = "\u00a0"
_OUTCOMES = {
    Outcome.NATURAL: NATURAL,
    Outcome.WIN: WON,
    Outcome.PUSH: PUSHED,
    Outcome.LOSS: LOST,
    Outcome.BUST: BUST,
    Outcome.SURRENDER: SURRENDERED,
    Outcome.FIVE_CARDS: NATURAL,
}


class Names:
    """Players' names with their badges, cut to a length but still told apart. With a length of 0 they are numbered."""

    def __init__(self, t: Language, view: TableView, length: int, badges: Mapping[MemberId, str]) -> None:
        self.t, self._length = t, length
        members = {seat.name: seat.member for seat in view.seats}
        members |= {box.name: box.member for box in view.round.boxes} if view.round else {}
        self._names = list(members)
        self._badges = {name: badges[member] for name, member in members.items() if member and member in badges}

    def plain(self, name: str) -> str:
        return badged(plain(self._shown(name)), self._badges.get(name))

    def bold(self, name: str) -> str:
        return badged(bold(self._shown(name)), self._badges.get(name))

    def _shown(self, name: str) -> str:
        if not self._length:
            self._names += [name] * (name not in self._names)
            return self.t("Player {number}", number=self._names.index(name) + 1)
        if len(name) <= self._length + 1:
            return name
        alike = [other for other in self._names if other != name and other[: self._length] == name[: self._length]]
        if not alike:
            return shortened(name, self._length)
        # From where it first differs from the others that begin as it does.
        differs = max(end for end in range(len(name)) if any(other.startswith(name[:end]) for other in alike))
        return f"{name[: self._length - 3]}…{name[differs:][:4]}"


def featured(round: RoundView) -> BoxView | None:
    """The box that is drawn large: the only one, or the only one with a decision to make."""
    if round.dealer is None:  # a banker's is the only hand that all can see
        return round.boxes[-1] if round.stage is Stage.BANKER else None
    candidates = round.boxes if len(round.boxes) == 1 else [box for box in round.boxes if box.to_act]
    return candidates[0] if len(candidates) == 1 else None


def waits_for_turn(box: BoxView) -> bool:
    return _box_mark(box) == WAITING


class SeatText:
    def __init__(self, t: Language, faces: Faces, names: Names) -> None:
        self.t, self._faces, self._names = t, faces, names

    def dealer(self, hand: HandView, rules: Rules) -> str:
        t = self.t
        points = hand.total.points if hand.total else 0
        ending = f" {NATURAL} {t('blackjack!')}" if hand.natural else f" {BUST}" if points > 21 + rules.push_22 else ""
        return f"-# 🎩 {t('Dealer')}\n# {cards_text(hand.cards, self._faces)} {points}{ending}"

    def upcard(self, dealer: HandView) -> str:
        return "🎩 " + self.t("Dealer: {hand}", hand=cards_text(dealer.cards, self._faces))

    def results(self, round: RoundView) -> str:
        """All on one line, which a phone must not wrap between a name and its result."""
        return dots(
            *(
                _FIXED_SPACE.join((_box_mark(box), self._names.plain(box.name), f"**{net_text(self.t, box.net)}**"))
                for box in round.boxes
                if box.net is not None
            )
        )

    def large(self, box: BoxView, round: RoundView, *, against: bool = False) -> str:
        """With `against`, the dealer's card is named too, since the dealer is not shown above."""
        t, name = self.t, self._names.bold(box.name)
        hands = [self._large_hand(hand, box, round.dealer if against else None) for hand in box.hands]
        if box.net is not None:
            return lines(f"{_box_mark(box)} {name} **{net_text(t, box.net)}**", *hands, small(self._why(box)))
        if box.banker:
            return lines(f"{TO_ACT} {BANKER} {t('{name} has the bank', name=name)}", *hands)
        who = t("{names} to play", names=name) if box.to_act and round.stage is Stage.PLAYING else name
        return lines(dots(f"{_box_mark(box)} {who}", t("bet {chips}", chips=self._stake(box))), *hands)

    def _large_hand(self, hand: HandView, box: BoxView, against: HandView | None) -> str:
        t, alone = self.t, len(box.hands) == 1
        if not (alone or hand.active):
            net = "" if hand.net is None else f" **{net_text(t, hand.net)}**"
            return f"{_hand_mark(hand)} {self._hand(hand)}{net}"
        text = cards_text(hand.cards, self._faces)
        if hand.total:
            text += f" {t('blackjack!') if hand.natural else total_text(t, hand.total, final=not hand.active)}"
        if against:
            upcard = cards_text(against.cards[:1], self._faces)
            return "### " + t("{hand} against {upcard}", hand=text, upcard=upcard) if hand.active else f"### {text}"
        return f"# {text}"

    def brief(self, box: BoxView) -> str:
        """One line, for a hand of a round that is being played."""
        if box.result:  # a seat that the banker has opened
            return dots(
                f"{self._who(box)} {self._hands(box)} **{net_text(self.t, box.result.net)}**", self._against(box)
            )
        return dots(f"{self._who(box)} {self._hands(box)}", self.t("banker") if box.banker else self._stake(box))

    def result(self, box: BoxView, seat: SeatView | None) -> str:
        """A line over a caption, which says why and has the seat's next bet."""
        t, coming = self.t, seat and self.next_bet(seat)
        resting = t("sitting out") if seat and seat.sitting_out else None
        after = f"**{t('next {chips}', chips=coming)}**" if coming else resting
        net = f"**{net_text(t, box.net or 0)}**"
        return f"{self._who(box)} {self._hands(box)} {net}\n-# {dots(self._why(box), after)}"

    def _who(self, box: BoxView) -> str:
        return f"{_box_mark(box)} {BANKER + ' ' if box.banker else ''}{self._names.plain(box.name)}"

    def _why(self, box: BoxView) -> str:
        """What a net is made of, and the chips that it leaves."""
        t, others = self.t, wager_results(self.t, box)
        stake = t("banker") if box.banker else t("bet {chips}", chips=self._stake(box))
        if others and box.result:
            stake = t("hand {net}", net=net_text(t, sum(box.result.hand_nets)))
        return dots(stake, self._surprise(box) or self._against(box), *others, self._chips(box.chips))

    def _surprise(self, box: BoxView) -> str | None:
        """The rule behind a result that the totals do not explain."""
        t, hand = self.t, box.hands[0]
        if hand.outcome is Outcome.FIVE_CARDS:
            return t("five cards!")
        if box.result is None or box.banker:
            return None
        if box.result.hand_nets == (0,) and hand.total and hand.total.points > 21:
            return t("a bust ties with a bust")
        return t("the bank wins double") if sum(box.result.hand_nets) < -box.staked < 0 else None

    def _against(self, box: BoxView) -> str | None:
        return None if box.against is None else self.t("opened against {points}", points=box.against)

    def _hands(self, box: BoxView) -> str:
        if len(box.hands) == 1:
            return self._hand(box.hands[0])
        return " ".join(
            (_hand_mark(hand) if hand.active or hand.outcome else "") + self._hand(hand) for hand in box.hands
        )

    def without_cards(self, seat: SeatView) -> str:
        """A seat that has no part in the round on the table."""
        t, bet = self.t, self.next_bet(seat)
        state = t("bet {chips}", chips=bet) if bet else t("sitting out") if seat.sitting_out else None
        state = t("banker") if seat.banker else state
        who = dots(f"{RESTING if seat.sitting_out else SEATED} {self._names.bold(seat.name)}", state)
        return f"{who} {self._chips(seat.chips)}".rstrip()

    def next_bet(self, seat: SeatView) -> str:
        if seat.secret_bet:
            return "🔒"
        return self._with_side_bets(seat.bet, sum(seat.side_bets.values())) if seat.bet else ""

    def _hand(self, hand: HandView) -> str:
        cards = cards_text(hand.cards, self._faces)
        if hand.total is None:
            return cards
        final = not hand.total.soft or bool(hand.ended_by or hand.outcome)
        return f"{cards} {total_text(self.t, hand.total, final=final)}"

    def _stake(self, box: BoxView) -> str:
        side = 0 if box.result else sum(bet.amount for bet in box.side_bets)
        chips = self._with_side_bets(box.staked - box.insurance, side)
        return chips + FREE * any(hand.free for hand in box.hands) + INSURED * bool(box.insurance)

    def _with_side_bets(self, main: int, side: int) -> str:
        return f"{self.t.number(main)}+{self.t.number(side)}" if side else self.t.number(main)

    def _chips(self, chips: int | None) -> str:
        return "" if chips is None else f"{CHIPS}{self.t.number(chips)}"


def wager_results(t: Language, box: BoxView) -> list[str]:
    """Insurance and each side bet by name, once they are settled."""
    if box.result is None:
        return []
    insurance = [t("insurance {chips}", chips=t.signed(box.result.insurance_net))] if box.insurance else []
    return [*insurance, *(f"{side_bet_name(t, bet.kind)} {t.signed(bet.net or 0)}" for bet in box.side_bets)]


def _hand_mark(hand: HandView) -> str:
    if hand.outcome:
        return _OUTCOMES[hand.outcome]
    if hand.active:
        return TO_ACT
    if hand.natural:
        return NATURAL
    if hand.total and hand.total.points > 21:
        return BUST
    if hand.ended_by is Move.SURRENDER:
        return SURRENDERED
    return DONE if hand.ended_by or (hand.total and hand.total.points == 21) else WAITING


def _box_mark(box: BoxView) -> str:
    if box.to_act:
        return TO_ACT
    if len(box.hands) == 1:
        return _hand_mark(box.hands[0])
    if box.result is None:
        return DONE
    net = sum(box.result.hand_nets)
    return WON if net > 0 else LOST if net else PUSHED
