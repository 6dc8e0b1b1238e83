"""The commands that advise on play and look back at it."""
