"""Members who play a tournament under the rig. Like people, they go by their mentions and by what is on the screen."""

import asyncio
import contextlib
import re
from random import Random

from tests.process.host import table_messages
from tests.rig import User
from tests.rig.model import ACK_SECONDS, walk
from tests.table_text import to_act


def button_ids(message):
    return [c["custom_id"] for c in walk(message.body["components"]) if "custom_id" in c and not c.get("disabled")]


class Entrants:
    def __init__(self, rig, count, thinking_seconds):
        self.rig, self.users = rig, [User(f"entrant{number}") for number in range(count)]
        self.actions = []
        self.called_to = {user.id: [] for user in self.users}
        """The channels in which each was told that their table was ready."""
        self._thinking_seconds, self._random = thinking_seconds, Random(1)
        rig.store.watchers.append(self._watch)

    def _watch(self, message):
        if "your table is ready" in message.text and not message.edits:
            for user_id in message.pinged & self.called_to.keys():
                self.called_to[user_id].append(message.channel)

    async def act(self, action):
        self.actions.append(action)
        return await action.wait(ACK_SECONDS)

    @contextlib.asynccontextmanager
    async def playing(self, absent=()):
        tasks = [asyncio.create_task(self._play(user)) for user in self.users if user not in absent]
        try:
            yield
        finally:
            for task in tasks:
                if not task.cancel():
                    task.result()

    async def _play(self, user):
        done = set()
        while True:
            await asyncio.sleep(self._thinking_seconds * self._random.uniform(0.5, 1.5))
            for channel in self.called_to[user.id][-1:]:
                if not getattr(channel, "archived", False) and (messages := table_messages(channel)):
                    await self._take_a_look(user, messages[-1], done)

    async def _take_a_look(self, user, table, done):
        """Bet a different amount from everyone else, decline insurance, and stand."""
        ids = button_ids(table)
        number = int(found[1]) if (found := re.search(r"Round (\d+)", table.text)) else 0
        move = next((each for name in (":decline", ":stand", ":hit") for each in ids if name in each), None)
        if move and " · Bank" in table.text:  # where a low hand must draw, and only its player knows
            await self.act(
                self.rig.press_id(
                    user, table, self._random.choice([it for it in ids if ":menu" not in it and ":open:" not in it])
                )
            )
            return
        if move and "Showdown" in table.text and user.name not in to_act(table.text):
            return
        press = move or next((each for each in ids if each.startswith("hc:bet:")), None)
        if press is None or (step := (table.channel.id, number, move and move.split(":")[-2])) in done:
            return
        action = await self.act(self.rig.press_id(user, table, press))
        if action.modal and not getattr(table.channel, "archived", False):
            amount = 500 + (self.users.index(user) + 1) * (number + 2) + 100 * number
            action = await self.act(self.rig.submit(user, action.modal, {"Amount": str(amount)}))
        if action.ack_s is not None:
            done.add(step)
