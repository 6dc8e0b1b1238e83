"""The real bot on a simulated server, played in a browser. The only package that knows simcord."""

import logging

# Importing simcord builds a client with no intents, just to inspect it, and discord.py warns about that.
logging.getLogger("discord.state").addFilter(lambda record: "Guilds intent" not in record.getMessage())
