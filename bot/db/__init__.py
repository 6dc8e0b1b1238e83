"""The database itself: connections, the schema, migrations and the lease. Each feature keeps its own SQL."""
