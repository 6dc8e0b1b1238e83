"""Solo tables, backers' rounds, and a place for damaged snapshots."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table, column in ("tables", "solo_member"), ("shoes", "solo_account"), ("plays", "backer"):
        op.add_column(table, sa.Column(column, sa.BigInteger(), nullable=True))
    op.create_index("one_solo_table_each", "tables", ["guild_id", "solo_member"], unique=True)
    op.drop_index("one_table_a_channel", "tables")
    public = sa.text("NOT closed AND solo_member IS NULL")
    op.create_index(
        "one_table_a_channel", "tables", ["channel_id"], unique=True, sqlite_where=public, postgresql_where=public
    )
    op.create_table(
        "damaged_tables",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("found_at", sa.BigInteger(), nullable=False),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
