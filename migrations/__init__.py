"""Alembic migrations. They ship in the wheel and run when the bot starts."""

# Oldest first. Listed here so that a start with nothing to migrate need not load Alembic; a test holds it to versions/.
REVISIONS = ("0001",)
