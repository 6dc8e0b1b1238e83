"""Made-up tables to draw."""

from bot.art.scenes import Felt, Seat
from domain.game.cards import DECK, parse_cards, total
from domain.table.round_view import HandView

MOTTO = "BLACKJACK PAYS 3:2 · DEALER STANDS ON 17"
NAMES = ("pobi", "jason", "김철수", "张伟", "Zoë the Unbeatable", "Влад", "mina", "小龙女")


def hand(text, **state):
    cards = parse_cards(text)
    return HandView(cards, total(cards), natural=len(cards) == 2 and total(cards).points == 21, **state)


def random_felt(chance, seats=8, hands=1, *, over=False):
    def dealt(**state):
        return hand(" ".join(chance.choices(DECK, k=chance.choice((2, 2, 3, 3, 4)))), **state)

    def seat(number):
        bet, active = chance.randrange(1, 200) * 100, number == turn and not over
        nets = [chance.choice((bet, -bet, -bet, 0)) if over else None for _ in range(hands)]
        held = tuple(dealt(net=net, active=active and not index) for index, net in enumerate(nets))
        return Seat(NAMES[number], held, bet, chance.randrange(200_000), sum(nets) if over else None, active)

    turn, upcard = chance.randrange(seats), chance.choice(DECK)
    dealer = dealt() if over else HandView((upcard, None), total((upcard,)))
    return Felt(MOTTO, dealer, tuple(map(seat, range(seats))))
