"""What the bot does, without a word of Discord: it puts commands to the game and commits what comes back."""
