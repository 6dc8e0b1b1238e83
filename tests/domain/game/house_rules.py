"""Random rules, for tests that should hold under any."""

VALUES = {
    "decks": [1, 1, 1, 2, 3, 4, 5, 6, 7, 8],
    "hit_soft_17": [False, True],
    "blackjack_pays": ["3:2", "6:5"],
    "double_on": ["any", "9-11", "10-11", "none"],
    "double_after_split": [False, True],
    "max_split_hands": [1, 2, 3, 4, 4],
    "resplit_aces": [False, True],
    "hit_split_aces": [False, True],
    "surrender": ["late", "none"],
    "hole_card": ["peek", "peek", "none"],
    "insurance": [False, True, True],
    "face_down": [False, True],
    "penetration": [0, 25, 50, 85, 85],
    "min_players": [1, 1, 1, 2, 3],
    "free_bets": [False, False, True],
    "push_22": [False, False, True],
}


def random_settings(random):
    settings = {key: random.choice(values) for key, values in VALUES.items()}
    return settings | {"surrender": "none"} if settings["hole_card"] == "none" else settings
