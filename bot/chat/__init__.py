"""Discord: the client, its commands and buttons, and how tables are drawn."""
