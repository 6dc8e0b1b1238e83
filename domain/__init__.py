"""The game of blackjack: pure, synchronous and immutable."""
