"""Writes the migration that brings the last revision up to the schema: python -m tests.new_migration NAME"""

import sys
from pathlib import Path

from alembic import autogenerate, command, config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from bot.db.schema import metadata
from migrations import REVISIONS, versions

TEMPLATE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = "{last}"


def upgrade() -> None:
    {steps}
'''


def is_compared(_item, _name, kind, _reflected, other):
    """SQLite does not report an index's order, so one that exists is left alone. To change one, rename it."""
    return kind != "index" or other is None


def main(name):
    with create_engine("sqlite://").begin() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "migrations:")
        command.upgrade(settings, "head")
        context = MigrationContext.configure(connection, opts={"include_object": is_compared})
        changes = autogenerate.produce_migrations(context, metadata).upgrade_ops
    if changes.is_empty():
        sys.exit("The migrations already give this schema.")
    revision, steps = f"{len(REVISIONS) + 1:04}", autogenerate.render_python_code(changes, render_as_batch=True)
    path = Path(versions.__file__).with_name(f"{revision}_{name}.py")
    title = name.replace("_", " ").capitalize()
    path.write_text(TEMPLATE.format(title=title, revision=revision, last=REVISIONS[-1], steps=steps))
    print(f"Wrote {path}")


if __name__ == "__main__":
    main(*sys.argv[1:])
