"""A table: seats, bets and deadlines around one round after another.

`apply` takes a table and a command, and gives the next table with its events, or raises Refusal.
"""

from domain.table.clocks import restart_clock
from domain.table.flow import apply, open_heat, open_table
from domain.table.transition import Context

__all__ = ["Context", "apply", "open_heat", "open_table", "restart_clock"]
