"""The coach's SQL. Each function takes a connection that is in a transaction."""
