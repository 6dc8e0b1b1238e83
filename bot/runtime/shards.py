"""Which servers are this process's to run."""

from dataclasses import dataclass

from domain.ids import CasinoId, is_chat


def shard_of(casino_id: CasinoId, count: int) -> int:
    """Discord sends all that happens outside servers to shard 0."""
    return 0 if is_chat(casino_id) else (casino_id >> 22) % count


@dataclass(frozen=True)
class Shards:
    count: int | None = None
    """In all processes together. None is as many as Discord advises."""
    own: tuple[int, ...] | None = None
    """None is all of them."""

    def owns(self, casino_id: CasinoId) -> bool:
        return self.own is None or shard_of(casino_id, self.count or 1) in self.own

    @property
    def leads(self) -> bool:
        """What must happen once in the whole installation falls to the process with shard 0."""
        return self.own is None or 0 in self.own

    @property
    def share(self) -> float:
        """This process's part of the whole bot."""
        return len(self.own) / self.count if self.own and self.count else 1
