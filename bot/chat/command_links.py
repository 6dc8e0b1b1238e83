"""Makes the commands that a message names clickable."""

import re
from collections.abc import Iterable, Mapping


class CommandLinks:
    """Until Discord has given the commands their IDs, text is left as it is."""

    def __init__(self) -> None:
        self._links: dict[str, str] = {}
        self._named: re.Pattern[str] | None = None

    def learn(self, names: Iterable[str], ids: Mapping[str, int]) -> None:
        """A subcommand, such as `blackjack open`, goes by its group's ID."""
        self._links = {name: f"</{name}:{ids[top]}>" for name in names if (top := name.split()[0]) in ids}
        # Not in code, which shows what to type, nor inside a word, an address or a link that is one already.
        pattern = rf"(?<![A-Za-z0-9`/<])/({'|'.join(self._links)})(?![a-z_-])"
        self._named = re.compile(pattern) if self._links else None

    def __call__(self, text: str) -> str:
        return self._named.sub(lambda named: self._links[named[1]], text) if self._named else text
