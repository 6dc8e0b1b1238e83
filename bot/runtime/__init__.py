"""The machinery that every feature shares: time, background work, locks and metrics."""
