"""Failures that are the operator's to mend, not a player's."""


class SetupError(Exception):
    """The program cannot run as it is set up. The message is one sentence that says what to do."""
