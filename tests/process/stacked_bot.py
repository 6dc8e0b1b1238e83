"""`holecard`, except that every shoe begins with the cards in the working folder's `cards.txt`."""

import functools
from pathlib import Path


def stacked_shuffle(shoe):
    from tests.shoes import StackedShoes

    return StackedShoes(Path("cards.txt").read_text())(shoe)


if __name__ == "__main__":
    from bot import app
    from bot.cli import main

    app.Runtime = functools.partial(app.Runtime, shuffle=stacked_shuffle)
    main()
