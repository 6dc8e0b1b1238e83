"""The `holecard` command: its subcommands, their options and their help.

Each subcommand imports what it needs when it runs, so that all of them start quickly.
"""

import contextlib
import errno
import io
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable
from pathlib import Path

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
_LARGEST_ID = 2**63 - 1


def main() -> None:
    """Exits with 0 for success, 1 when a check finds a fault, and 2 for bad input or settings."""
    try:
        try:
            status = _run()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _drop_output()
        status = 1
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        _drop_output()
        print(f"{error.filename or 'The output'} could not be written in full: {error.strerror}.", file=sys.stderr)
        status = 2
    sys.exit(status)


def _run() -> int:
    import truststore

    from bot.errors import SetupError
    from domain.refusal import Refusal

    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # suits and names, in any terminal
    arguments = parser().parse_args()
    truststore.inject_into_ssl()  # python.org's build for macOS has no root certificates of its own
    try:
        return (_version if arguments.version else arguments.action)(arguments) or 0
    except (SetupError, Refusal) as mistake:
        print(mistake, file=sys.stderr)
        return 2


def _drop_output() -> None:
    """Discard what standard output still holds, which Python would otherwise try to write once more as it exits."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def parser() -> ArgumentParser:
    holecard = ArgumentParser(prog="holecard", description=_default.__doc__, allow_abbrev=False)
    holecard.add_argument("--version", action="store_true", help="Print the version.")
    holecard.set_defaults(action=_default)
    subcommands = holecard.add_subparsers(title="commands", metavar="COMMAND")

    def add(name: str, action: Callable[[Namespace], int | None]) -> ArgumentParser:
        """The action's docstring is the subcommand's help, and its result is the exit status."""
        subcommand = subcommands.add_parser(name, help=action.__doc__, description=action.__doc__, allow_abbrev=False)
        subcommand.set_defaults(action=action)
        return subcommand

    setup = add("setup", _setup)
    setup.add_argument("--start", action=BooleanOptionalAction, default=True, help="Offer to start the bot at the end.")

    doctor = add("doctor", _doctor)
    doctor.add_argument(
        "--channel",
        type=_discord_id("Channel"),
        metavar="ID",
        help="Also post, edit and delete a sample of each layout there.",
    )

    add("run", _serve)

    demo = add("demo", _demo)
    demo.add_argument("--port", type=_between(1, 65535), help="The loopback port; any free one by default.")
    demo.add_argument(
        "--browser",
        action=BooleanOptionalAction,
        default=True,
        help="Open the page in a browser, when started from a terminal.",
    )
    demo.add_argument("--bots", type=_between(0, 40), default=2, metavar="N", help="How many simulated members play.")
    demo.add_argument("--chat", type=_between(1, 600), metavar="SECONDS", help="Have them say a line this often.")
    demo.add_argument("--keep", action="store_true", help="Keep the chips and the tables, in data/demo.")

    add("audit", _audit)
    _add_file(add("backup", _backup), "The copy to make; it must not exist yet.")
    _add_file(add("restore", _restore), "A backup that Holecard made.")
    add("copy-db", _copy_db).add_argument("url", metavar="URL", help="An empty SQLite or PostgreSQL database.")

    export, import_ = add("export", _export), add("import", _import)
    for subcommand in export, import_, add("undo-import", _undo_import):
        subcommand.add_argument(
            "--server", type=_discord_id("Server"), required=True, metavar="ID", help="The Discord server's ID."
        )
    _add_file(import_, "A CSV, or UnbelievaBoat's JSON; - is standard input.")
    import_.add_argument("--dry-run", action="store_true", help="Only show the changes.")
    import_.add_argument("--debts-as-zero", action="store_true", help="Read negative balances as zero.")
    import_.add_argument(
        "--scale", default="1", metavar="FACTOR", help="Multiply every balance, by 0.01 or 1/1000 say."
    )
    import_.add_argument("--cap", metavar="CHIPS", help="Let no balance be larger than this.")
    import_.add_argument("--add-starting-chips", action="store_true", help="Add the starting chips to each balance.")
    import_.add_argument(
        "--back-to-export", action="store_true", help="Also put back the rows that are as they were exported."
    )

    replay = add("replay", _replay)
    _add_file(replay, "JSON Lines, a round a line; - is standard input.")
    _add_file(add("verify", _verify), "A shoe's record, from /fairness; - is standard input.")

    odds = add("odds", _odds)
    odds.add_argument(
        "--preset", default="vegas", metavar="NAME", help="vegas, classic, european, pitch, single-deck or free-bet."
    )
    odds.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="Change a rule, such as decks=8. May be repeated.",
    )
    odds.add_argument("--hand", metavar="CARDS", help='Your cards, such as "A 7".')
    odds.add_argument("--upcard", metavar="CARD", help="The dealer's up card, such as 9.")

    for subcommand in doctor, replay, odds:
        subcommand.add_argument("--json", action="store_true", help="Print JSON, for a program to read.")
    return holecard


def _add_file(subcommand: ArgumentParser, help: str) -> None:
    subcommand.add_argument("file", type=_file, metavar="FILE", help=help)


def _file(text: str) -> Path:
    """`run.py` may have moved to its own folder, but the file was named from where it was called."""
    return Path(text) if text == "-" else Path(os.environ.get("HOLECARD_CALLED_FROM", ""), text)


def _between(least: int, most: int, advice: str | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        with contextlib.suppress(ValueError):
            if least <= (number := int(text)) <= most:
                return number
        raise ArgumentTypeError(advice or f"give a whole number from {least} to {most}.")

    return read


def _discord_id(kind: str) -> Callable[[str], int]:
    return _between(1, _LARGEST_ID, f"that is no Discord ID; use Copy {kind} ID in the {kind.lower()}'s menu.")


def _version(_: Namespace) -> None:
    from importlib.metadata import version

    print(f"holecard {version('holecard')}")


def _default(_: Namespace) -> None:
    """Multiplayer blackjack for Discord. With no command: run if DISCORD_TOKEN is set, and otherwise the demo."""
    from bot.cli import serving

    serving.run_or_demo()


def _setup(arguments: Namespace) -> None:
    """Go from nothing to a running bot: the token, the install settings and the invite link."""
    from bot.cli import installation, serving

    if installation.set_up(arguments.start):
        serving.run()


def _doctor(arguments: Namespace) -> int:
    """Check the whole installation, and give the remedy for each fault. Safe while the bot runs; prints no secret."""
    from bot.cli import installation

    return installation.examine(arguments.channel, arguments.json)


def _serve(_: Namespace) -> None:
    """Migrate the database, connect to Discord and log the invite link."""
    from bot.cli import serving

    serving.run()


def _demo(arguments: Namespace) -> None:
    """Play in the browser, on a simulated server."""
    from bot.cli import serving

    serving.demo(arguments.port, arguments.browser, arguments.bots, arguments.keep, arguments.chat)


def _audit(_: Namespace) -> int:
    """Check that no chip has been lost or invented. Safe while the bot runs."""
    from bot.cli import database

    return database.run(database.audit)


def _backup(arguments: Namespace) -> int:
    """Make a consistent copy of the database, as a SQLite file. Safe while the bot runs."""
    from bot.cli import database

    return database.run(database.back_up, arguments.file)


def _restore(arguments: Namespace) -> None:
    """Put a backup in the database's place, and keep the one that was there. Stop the bot first."""
    from bot.cli import database

    database.restore_from(arguments.file)


def _copy_db(arguments: Namespace) -> int:
    """Copy everything to an empty database, and audit the copy. Stop the bot first."""
    from bot.cli import database

    return database.run(database.copy_db, arguments.url)


def _export(arguments: Namespace) -> int:
    """Print a server's balances as CSV, richest first. Chips on a table are not counted."""
    from bot.cli import balances, database

    return database.run(balances.export_balances, arguments.server)


def _import(arguments: Namespace) -> int:
    """Set a server's balances from a file, all or nothing. Safe while the bot runs."""
    from bot.cli import balances, database

    return database.run(
        balances.import_balances, arguments.server, arguments.file, balances.conversion(arguments), arguments.dry_run
    )


def _undo_import(arguments: Namespace) -> int:
    """Take back a server's last import. What was won or lost since stays. Safe while the bot runs."""
    from bot.cli import balances, database

    return database.run(balances.undo_import, arguments.server)


def _replay(arguments: Namespace) -> int:
    """Play stacked rounds through the real game. For settling a dispute, or reporting a bug."""
    from bot.cli.replay import replay_file

    return replay_file(arguments.file, arguments.json)


def _verify(arguments: Namespace) -> int:
    """Check a revealed shoe against its commitment and its rounds."""
    from bot.cli.verify import verify_file

    return verify_file(arguments.file)


def _odds(arguments: Namespace) -> None:
    """Work out the house edge, or what each move on a hand is worth."""
    from bot.cli.odds import show_odds

    show_odds(arguments.preset, arguments.set, arguments.hand, arguments.upcard, arguments.json)
