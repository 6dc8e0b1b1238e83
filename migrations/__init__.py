"""Alembic migrations. They ship in the wheel and run when the bot starts."""

import pkgutil

from migrations import versions

# Oldest first. Read from the files' names, so that a start with nothing to migrate need not load Alembic.
REVISIONS = tuple(sorted(module.name.partition("_")[0] for module in pkgutil.iter_modules(versions.__path__)))
