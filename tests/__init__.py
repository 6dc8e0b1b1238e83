from bot.tables.session import Session

# A table's state is hidden from the rest of the bot. Tests may look at it.
Session.table = property(lambda session: session._table)
