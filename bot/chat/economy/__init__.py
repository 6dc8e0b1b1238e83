"""The commands about chips, for members and for moderators."""
