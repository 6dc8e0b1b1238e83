"""Judging play and teaching it. Only `review` and `syllabus` load the odds, and with them numpy."""
