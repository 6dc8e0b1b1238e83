"""The hands on the table, in words: the dealer's and the one in play as headings, and every other seat on a line."""

from bot.chat.layout.hands import Faces, cards_text, total_text
from bot.chat.layout.markup import bold, dots, lines, plain, shortened, small
from bot.locales import Language
from domain.game.hand import Move
from domain.game.round import Stage
from domain.game.rules import Rules
from domain.game.settlement import Outcome
from domain.table.round_view import BoxView, HandView, RoundView
from domain.table.view import SeatView

# Each differs from the others in shape, not only in colour.
TO_ACT, WAITING, DONE, SEATED, RESTING = "👉", "⏳", "✋", "🪑", "💤"
NATURAL, WON, PUSHED, LOST, BUST, SURRENDERED = "🌟", "✅", "🤝", "❌", "💥", "🏳️"
CHIPS, INSURED, FREE = "🪙", "🛡️", "🎁"
_NO_BREAK, _FIXED_SPACE = "\u2060", "\u00a0"
_OUTCOMES = {
    Outcome.NATURAL: NATURAL,
    Outcome.WIN: WON,
    Outcome.PUSH: PUSHED,
    Outcome.LOSS: LOST,
    Outcome.BUST: BUST,
    Outcome.SURRENDER: SURRENDERED,
}


class Names:
    """Players' names, cut to a length. With a length of 0 they are numbered instead."""

    def __init__(self, t: Language, length: int) -> None:
        self.t, self._length = t, length
        self._numbers: dict[str, int] = {}

    def plain(self, name: str) -> str:
        return plain(self._shown(name))

    def bold(self, name: str) -> str:
        return bold(self._shown(name))

    def _shown(self, name: str) -> str:
        if self._length:
            return shortened(name, self._length)
        return self.t("Player {number}", number=self._numbers.setdefault(name, len(self._numbers) + 1))


def net_text(t: Language, net: int) -> str:
    """A bare 0 would read as part of the total before it."""
    return t.signed(net) if net else "±0"


def featured(round: RoundView) -> BoxView | None:
    """The box that is drawn large: the only one, or the only one with a decision to make."""
    candidates = round.boxes if len(round.boxes) == 1 else [box for box in round.boxes if box.to_act]
    return candidates[0] if len(candidates) == 1 else None


def waits_for_turn(box: BoxView) -> bool:
    return _box_mark(box) == WAITING


class SeatText:
    def __init__(self, t: Language, faces: Faces, names: Names) -> None:
        self.t, self._faces, self._names = t, faces, names

    def dealer(self, round: RoundView, rules: Rules) -> str:
        t, hand = self.t, round.dealer
        label = dots(f"🎩 {t('Dealer')}", None if round.dealer_net is None else net_text(t, round.dealer_net))
        points = hand.total.points if hand.total else 0
        ending = f" {NATURAL} {t('blackjack!')}" if hand.natural else f" {BUST}" if points > 21 + rules.push_22 else ""
        return f"-# {label}\n# {cards_text(hand.cards, self._faces)} {points}{ending}"

    def upcard(self, round: RoundView) -> str:
        return "🎩 " + self.t("Dealer: {hand}", hand=cards_text(round.dealer.cards, self._faces))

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
        if box.net is not None:
            title = f"{_box_mark(box)} {name} **{net_text(t, box.net)}**"
        elif box.to_act and round.stage is Stage.PLAYING:
            title = f"{TO_ACT} {t('{names} to play', names=name)}"
        else:
            title = f"{_box_mark(box)} {name}"
        hands = [self._large_hand(hand, box, round if against else None) for hand in box.hands]
        insured = box.result and box.insurance and t("insurance {chips}", chips=t.signed(box.result.insurance_net))
        stakes = dots(self._bet(box), insured or None, self._chips(box.chips))
        return lines(title, *hands, small(stakes))

    def _large_hand(self, hand: HandView, box: BoxView, against: RoundView | None) -> str:
        t, alone = self.t, len(box.hands) == 1
        if not (alone or hand.active):
            net = "" if hand.net is None else f" **{net_text(t, hand.net)}**"
            return f"{_hand_mark(hand)} {self._hand(hand)}{net}"
        text = cards_text(hand.cards, self._faces)
        if hand.total:
            text += f" {t('blackjack!') if hand.natural else total_text(t, hand.total, final=not hand.active)}"
        if against:
            upcard = cards_text(against.dealer.cards[:1], self._faces)
            return "### " + t("{hand} against {upcard}", hand=text, upcard=upcard) if hand.active else f"### {text}"
        return f"# {text}"

    def brief(self, box: BoxView) -> str:
        """One small line, below a hand that is drawn large."""
        chips = "" if box.chips is None else f" {CHIPS}{_NO_BREAK}{self.t.number(box.chips)}"
        return small(f"{_box_mark(box)} {self._names.plain(box.name)} {self._hands(box)} · {self._stake(box)}{chips}")

    def line(self, box: BoxView, seat: SeatView | None) -> str:
        """A line over a caption, which has the seat's next bet too."""
        t, coming = self.t, seat and self.next_bet(seat)
        net = f" **{net_text(t, box.result.net)}**" if box.result else ""
        resting = t("sitting out") if seat and seat.sitting_out else None
        after = f"**{t('next {chips}', chips=coming)}**" if coming else resting
        caption = dots(self._bet(box), self._chips(box.chips), after)
        return f"{_box_mark(box)} {self._names.plain(box.name)} {self._hands(box)}{net}\n-# {caption}"

    def _hands(self, box: BoxView) -> str:
        if len(box.hands) == 1:
            return self._hand(box.hands[0])
        return " ".join(
            self._hand(hand) + (_hand_mark(hand) if hand.active or hand.outcome else "") for hand in box.hands
        )

    def without_cards(self, seat: SeatView) -> str:
        """A seat that has no part in the round on the table."""
        t, bet = self.t, self.next_bet(seat)
        state = t("bet {chips}", chips=bet) if bet else t("sitting out") if seat.sitting_out else None
        who = dots(f"{RESTING if seat.sitting_out else SEATED} {self._names.bold(seat.name)}", state)
        return f"{who} {self._chips(seat.chips)}".rstrip()

    def next_bet(self, seat: SeatView) -> str:
        return self._with_side_bets(seat.bet, sum(seat.side_bets.values())) if seat.bet else ""

    def _hand(self, hand: HandView) -> str:
        cards = cards_text(hand.cards, self._faces)
        if hand.total is None:
            return cards
        final = not hand.total.soft or bool(hand.ended_by or hand.outcome)
        return f"{cards} {total_text(self.t, hand.total, final=final)}"

    def _bet(self, box: BoxView) -> str:
        """Once the side bets are settled they are shown apart, since the hand does not explain their net."""
        t = self.t
        stake = t("bet {chips}", chips=self._stake(box))
        if box.result and box.side_bets:
            return dots(stake, t("side bets {net}", net=net_text(t, sum(bet.net or 0 for bet in box.side_bets))))
        return stake

    def _stake(self, box: BoxView) -> str:
        side = 0 if box.result else sum(bet.amount for bet in box.side_bets)
        chips = self._with_side_bets(box.staked - box.insurance, side)
        return chips + FREE * any(hand.free for hand in box.hands) + INSURED * bool(box.insurance)

    def _with_side_bets(self, main: int, side: int) -> str:
        return f"{self.t.number(main)}+{self.t.number(side)}" if side else self.t.number(main)

    def _chips(self, chips: int | None) -> str:
        return "" if chips is None else f"{CHIPS}{self.t.number(chips)}"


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
