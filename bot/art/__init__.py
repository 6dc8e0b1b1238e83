"""Pictures, as the bytes of a file. Pillow is slow to load, so nothing imports it here or in `scenes`."""
