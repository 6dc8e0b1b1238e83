"""Tournaments in Discord: their command, their lobby and their standings."""
