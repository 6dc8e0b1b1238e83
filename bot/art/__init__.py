"""Pictures, as PNG bytes. Nothing is imported here, because Pillow and matplotlib are slow to load."""
