"""Open tables: each one's session, and how its changes reach the disk."""
