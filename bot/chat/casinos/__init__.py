"""The commands that set a server up."""
