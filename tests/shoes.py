"""A shuffle that tests can stack."""

from domain.game.cards import parse_cards
from domain.game.shoe import fair_shuffle


class StackedShoes:
    """Each new shoe begins with the next of these runs of cards. Whatever is not stacked is fairly shuffled."""

    def __init__(self, *runs):
        self._runs = list(runs)
        self._tops = {}

    def stack(self, *runs):
        self._runs += runs

    def __call__(self, shoe):
        if shoe.secret not in self._tops:
            self._tops[shoe.secret] = parse_cards(self._runs.pop(0)) if self._runs else ()
        top = () if shoe.refills else self._tops[shoe.secret]
        return (*top, *fair_shuffle(shoe)[len(top) :])
