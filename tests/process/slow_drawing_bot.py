"""`holecard`, except that a table takes a second to draw, as it can just after a start."""

import asyncio

from bot.chat.tables.message import TableMessage
from bot.cli import main

draw = TableMessage.draw


async def draw_slowly(self, ready_by):
    await asyncio.sleep(1)
    return await draw(self, ready_by)


if __name__ == "__main__":
    TableMessage.draw = draw_slowly
    main()
