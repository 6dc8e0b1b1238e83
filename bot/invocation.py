"""How the host types Holecard's commands, so that advice can be pasted as it stands."""

import os


def command(arguments: str) -> str:
    """`run.py` and the Docker image name themselves, because neither puts `holecard` on the host's path."""
    if arguments == "run" and (service := os.environ.get("HOLECARD_RUN_AS")):
        return service
    return f"{os.environ.get('HOLECARD_STARTED_AS', 'holecard')} {arguments}"
