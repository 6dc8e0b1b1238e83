"""Failures that are nobody's move in the game."""


class SetupError(Exception):
    """The program cannot run as it is set up. The message is one sentence that says what to do."""


class Transient(Exception):
    """A failure that will pass, so that the work is worth trying again."""


class StorageError(Transient):
    """The database is locked, full or out of reach."""

    def __init__(self, cause: BaseException, *, uncertain: bool = False) -> None:
        said = str(getattr(cause, "orig", cause)).partition("\n")[0]  # the driver's words, without the statement
        super().__init__(said or "it did not answer in time")
        self.uncertain = uncertain
        """The failure came during the commit, so the change may have been saved."""


class Duplicate(Exception):
    """This interaction has had its effect already."""
