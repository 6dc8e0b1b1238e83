"""The one way the game says no."""


class Refusal(Exception):
    """Something a player asked for cannot be done. Nothing has changed.

    The sentence is kept apart from its details so that it can be translated: it is a key of the message catalogue.
    """

    def __init__(self, sentence: str, /, **details: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.details = details

    def __str__(self) -> str:
        shown = {name: f"{value:,}" if type(value) is int else value for name, value in self.details.items()}
        return self.sentence.format(**shown)
