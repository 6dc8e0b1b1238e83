"""Records of rounds and shoes, and playing them again to check them."""
