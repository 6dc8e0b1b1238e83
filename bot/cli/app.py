"""The subcommands, their options and their help."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from domain.ids import CasinoId

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _server_id(number: int) -> int:
    if not 0 < number < 2**63:
        raise typer.BadParameter("that is no Discord ID; use Copy Server ID in the server's menu.")
    return number


Server = Annotated[int, typer.Option(metavar="ID", callback=_server_id, help="The Discord server's ID.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for a program to read.")]


@app.callback(invoke_without_command=True)
def holecard(
    context: typer.Context, show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Multiplayer blackjack for Discord. With no command: run if DISCORD_TOKEN is set, and otherwise the demo."""
    if show_version:
        print(f"holecard {version('holecard')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from bot.cli import serving

        serving.run_or_demo()


@app.command()
def setup(start: Annotated[bool, typer.Option(help="Offer to start the bot at the end.")] = True) -> None:
    """Go from nothing to a running bot: the token, the install settings and the invite link."""
    from bot.cli import serving
    from bot.cli.setup import set_up

    if set_up(start):
        serving.run()


@app.command()
def doctor(
    channel: Annotated[
        int | None,
        typer.Option(
            metavar="ID", min=1, max=2**63 - 1, help="Also post, edit and delete a sample of each layout there."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Check the whole installation, and give the remedy for each fault. Safe while the bot runs; prints no secret."""
    from bot.cli.doctor import examine

    raise typer.Exit(examine(channel, as_json))


@app.command()
def run() -> None:
    """Migrate the database, connect to Discord and log the invite link."""
    from bot.cli import serving

    serving.run()


@app.command()
def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The loopback port; any free one by default.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser, when started from a terminal.")] = True,
    bots: Annotated[int, typer.Option(min=0, max=40, metavar="N", help="How many simulated members play too.")] = 2,
    keep: Annotated[bool, typer.Option("--keep", help="Keep the chips and the tables, in data/demo.")] = False,
) -> None:
    """Play in the browser, on a simulated server."""
    from bot.cli import serving

    serving.demo(port, browser, bots, keep)


@app.command()
def audit() -> None:
    """Check that no chip has been lost or invented. Safe while the bot runs."""
    from bot.cli import books

    raise typer.Exit(books.run(books.audit))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to make; it must not exist yet.")],
) -> None:
    """Make a consistent copy of the SQLite database. Safe while the bot runs."""
    from bot.cli import backups, books

    raise typer.Exit(books.run(backups.back_up, file))


@app.command()
def restore(file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup of a SQLite database.")]) -> None:
    """Put a backup in the database's place, and keep the one that was there. Stop the bot first."""
    from bot.cli import backups

    backups.restore_from(file)


@app.command("copy-db")
def copy_db(url: Annotated[str, typer.Argument(metavar="URL", help="An empty SQLite or PostgreSQL database.")]) -> None:
    """Copy everything to an empty database, and audit the copy. Stop the bot first."""
    from bot.cli import books

    raise typer.Exit(books.run(books.copy_db, url))


@app.command("export")
def export_balances(server: Server) -> None:
    """Print a server's balances as CSV, richest first. Chips on a table are not counted."""
    from bot.cli import balances, books

    raise typer.Exit(books.run(balances.export_balances, CasinoId(server)))


@app.command("import")
def import_balances(
    server: Server,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV, or UnbelievaBoat's JSON; - is standard input.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the changes.")] = False,
    debts_as_zero: Annotated[bool, typer.Option("--debts-as-zero", help="Read negative balances as zero.")] = False,
    scale: Annotated[str, typer.Option(metavar="FACTOR", help="Multiply every balance, by 0.01 or 1/1000 say.")] = "1",
) -> None:
    """Set a server's balances from a file, all or nothing. Safe while the bot runs."""
    from bot.cli import balances, books

    raise typer.Exit(books.run(balances.import_balances, CasinoId(server), file, dry_run, debts_as_zero, scale))


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON Lines, a round a line; - is standard input.")],
    as_json: Json = False,
) -> None:
    """Play stacked rounds through the real game. For settling a dispute, or reporting a bug."""
    from bot.cli.replay import replay_file

    raise typer.Exit(replay_file(file, as_json))


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A shoe's record, from /fairness; - is standard input.")],
) -> None:
    """Check a revealed shoe against its commitment and its rounds."""
    from bot.cli.verify import verify_file

    raise typer.Exit(verify_file(file))


@app.command()
def odds(
    preset: Annotated[
        str, typer.Option(metavar="NAME", help="vegas, classic, european, pitch, single-deck or free-bet.")
    ] = "vegas",
    changes: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="Change a rule, such as decks=8. May be repeated."),
    ] = None,
    hand: Annotated[str | None, typer.Option(metavar="CARDS", help='Your cards, such as "A 7".')] = None,
    upcard: Annotated[str | None, typer.Option(metavar="CARD", help="The dealer's up card, such as 9.")] = None,
    as_json: Json = False,
) -> None:
    """Work out the house edge, or what each move on a hand is worth."""
    from bot.cli.odds import show_odds

    show_odds(preset, changes or [], hand, upcard, as_json)
