"""A table: seats, bets and clocks around one round after another.

`apply` takes a table and a command, and gives the next table with its events, or raises Refusal.
"""

from domain.table.flow import apply, open_table, restart_clock
from domain.table.transition import Context

__all__ = ["Context", "apply", "open_table", "restart_clock"]
