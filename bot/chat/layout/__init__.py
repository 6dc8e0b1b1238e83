"""Turns what the game and the store know into messages. Nothing here waits or has an effect."""
