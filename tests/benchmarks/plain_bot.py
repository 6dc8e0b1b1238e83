"""`holecard`, without the speed trick that WITHOUT names."""

import asyncio
import os

import uvloop

from bot.chat import channels, live_message
from bot.cli import main, serving
from bot.db import prepared


def without_uvloop():
    uvloop.run = asyncio.run


def without_prepared_statements():
    prepared.execute = lambda connection, statement, rows: len(rows) and connection.execute(statement, rows).rowcount
    prepared.returning = lambda connection, statement, rows: list(connection.scalars(statement, rows))
    prepared.select_in = lambda connection, statement, ids: connection.execute(statement, {"ids": list(ids)}).all()


def without_short_answers():
    live_message.edit_pressed_message = lambda response, content: response.edit_message(**content.fields("attachments"))


def without_own_parsers():
    replace_parsers = channels.Channels.__init__

    def keep_parsers(self, client, clock):
        parsers = dict(client._connection.parsers)
        replace_parsers(self, client, clock)
        client._connection.parsers |= parsers

    channels.Channels.__init__ = keep_parsers


def without_one_heap():
    serving._use_one_heap = lambda: None


if __name__ == "__main__":
    globals()[f"without_{os.environ['WITHOUT']}"]()
    main()
