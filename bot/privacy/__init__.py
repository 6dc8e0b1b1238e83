"""A member's breaks, their export and their erasure, and purging a server."""
