"""Advice on play, worked out away from the event loop."""
