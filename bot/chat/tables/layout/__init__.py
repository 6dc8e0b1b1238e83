"""A table as a message. Nothing here waits or has an effect."""
