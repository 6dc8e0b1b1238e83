"""Each server's settings, and whether the bot is still in it."""
