"""Chips away from the tables: the daily, gifts, seasons, imports and leaderboards."""
