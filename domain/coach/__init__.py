"""Judging play: what each decision was worth."""
