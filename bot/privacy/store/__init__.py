"""The SQL of an export, an erasure and a purge. Each function takes a connection that is in a transaction."""
