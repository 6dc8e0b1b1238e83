"""A tournament: sign-up, stages of heats, the cut, and its winners. Each heat is played at a table."""
