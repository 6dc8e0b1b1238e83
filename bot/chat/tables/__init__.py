"""Tables in Discord: their commands, their buttons, and keeping their messages current."""
