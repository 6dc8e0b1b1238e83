"""The commands for stepping away from the game."""
