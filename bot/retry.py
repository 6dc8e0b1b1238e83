"""Trying again after a failure that will pass.

Only the database, which polls up to a deadline, has a loop of its own.
"""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from bot.errors import Transient

T = TypeVar("T")


@dataclass(frozen=True)
class Backoff:
    """Pauses that double, from `first` seconds up to `longest`."""

    first: float
    longest: float
    tries: int | None = None
    """In all, the first included. None never gives up."""

    def pauses(self) -> Iterator[float]:
        pause = self.first
        for _ in count() if self.tries is None else range(self.tries - 1):
            yield pause
            pause = min(2 * pause, self.longest)


def is_transient(error: Exception) -> bool:
    return isinstance(error, Transient)


async def retry(
    call: Callable[[], Awaitable[T]],
    backoff: Backoff,
    sleep: Callable[[float], Awaitable[None]],
    when: Callable[[Exception], bool] = is_transient,
) -> T:
    """Make the call until it succeeds. Raises an error that `when` rejects, or the last one once the tries are spent.

    A failed call may have had its effect, so a repeat must do no harm.
    """
    for pause in backoff.pauses():
        try:
            return await call()
        except Exception as error:
            if not when(error):
                raise
        await sleep(pause)
    return await call()
