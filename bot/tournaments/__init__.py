"""Tournaments: their use cases, and the director that opens their tables and keeps their time."""
