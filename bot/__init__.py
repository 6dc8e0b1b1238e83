"""The Discord bot and its command line. Everything in this package is internal."""
