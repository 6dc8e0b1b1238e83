"""Messages that keep themselves up to date: tables, private panels and tournaments."""
