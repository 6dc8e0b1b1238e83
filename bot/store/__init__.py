"""The database: the only package that speaks SQL. Each function takes a connection that is in a transaction."""
