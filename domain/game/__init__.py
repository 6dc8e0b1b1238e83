"""One round of blackjack: cards, the shoe, hands, rules and what they pay. It knows no members and no clocks."""
