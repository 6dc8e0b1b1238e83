"""The slash commands, one module a subject."""
