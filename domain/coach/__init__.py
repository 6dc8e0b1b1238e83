"""Judging play and teaching it. Only `analysis` loads the odds, and with them numpy."""
