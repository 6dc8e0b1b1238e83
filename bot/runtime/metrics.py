"""What the bot counts. `bot.monitoring` serves it, if asked to."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)

PRESSES = Counter("holecard_presses", "Button presses, forms and slash commands received.")
REFUSALS = Counter("holecard_refusals", "Those that were refused.")
LATENCY = Histogram("holecard_press_seconds", "From receiving one to finishing its answer.", buckets=_SECONDS)
COMMIT_TIME = Histogram("holecard_commit_seconds", "The time to commit one group of moves.", buckets=_SECONDS)
OPEN_TABLES = Gauge("holecard_open_tables", "Tables open in this process.")
DISCORD_ERRORS = Counter("holecard_discord_errors", "Calls to Discord that failed.", ["code"])
