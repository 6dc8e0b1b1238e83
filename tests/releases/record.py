"""Records this release's fixture: python -m tests.releases.record

Members play through the real bot until a table stands in every phase. The database is then dumped as SQL, beside
the IDs of the buttons that each table's message has on.
"""

import asyncio
import contextlib
import json
import sqlite3
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.bot.chat.server import SimulatedServer, components_of

FOLDER = Path(__file__).parent


class Evening:
    def __init__(self, harness):
        self.harness, self.tables, self.fair_shoes = harness, {}, []
        self.members = {
            name: harness.member(name, manager=name == "mod") for name in ("ann", "bob", "cy", "dee", "mod")
        }

    def move_to(self, phase):
        self.harness.channel = self.tables[phase] = self.harness.guild.create_text_channel(phase)

    async def history(self):
        """Two seasons, and an entry of every kind."""
        harness = self.harness
        ann, bob, cy, dee, mod = self.members.values()
        await harness.slash(mod, "casino settings", transfers=True, daily="5000")
        await harness.slash(mod, "casino rules", decks=8)
        for season in 1, 2:
            await harness.slash(ann, "blackjack open", rules="classic")
            for player in ann, bob:
                await harness.press(player, "Same bet")
            self.fair_shoes.append(harness.text.partition("Next shoe `")[2][:64])
            await harness.wait(100)
            await harness.slash(ann, "blackjack tip", amount="5")
            await harness.slash(mod, "blackjack close")
            if season == 1:
                await harness.confirm(mod, "casino season")
        await harness.slash(ann, "give", member=bob, amount="250")
        await harness.slash(mod, "casino chips", action="give", member=cy, amount="1000", reason="a prize")
        await harness.confirm(mod, "casino import", file=("old.csv", b"user_id,balance\n12345,777\n"))
        await harness.slash(dee, "daily")
        await harness.confirm(dee, "break", days=365)
        await harness.confirm(dee, "privacy delete")

    async def phases(self):
        """Those with the shortest clocks come last."""
        harness = self.harness
        ann, bob, cy, _, mod = self.members.values()
        self.move_to("empty")
        await harness.slash(ann, "blackjack open", players=bob.mention)
        self.move_to("lobby")
        await harness.slash(ann, "blackjack night", rounds=1)
        for player in ann, bob:
            await harness.press(player, "Join")
        self.move_to("insurance")
        await harness.deal("TS 9S AD 9H 8S 7D", ann, bob, turn_seconds=300)
        await harness.press(ann, "Insure")
        self.move_to("split")
        await harness.deal("8S 9S 6D 8H TS TD 3S", ann, bob, turn_seconds=300)
        await harness.press(ann, "Split")
        await harness.press(bob, "Same bet")
        self.move_to("together")
        await harness.deal("TS 9S 6D 8H TH TD", ann, bob, rules="pitch", pace="together", turn_seconds=300)
        await harness.press(bob, "Stand")
        self.move_to("closing")
        await harness.deal("TS TD 9S 7D", cy, turn_seconds=300)
        await harness.slash(mod, "blackjack close")
        await harness.slash(mod, "casino chips", action="set", member=cy, amount="4242", reason="waits for the hand")
        self.move_to("tournament")
        harness.shoes.stack("TS 9S 6D 8H TH TD")
        await harness.slash(ann, "blackjack night", rounds=2)
        for player, label in (ann, "Join"), (bob, "Join"), (ann, "Start"), (ann, "Same bet"), (bob, "Same bet"):
            await harness.press(player, label)
        self.move_to("betting")
        await harness.slash(ann, "blackjack bet", amount="500", name="Ace")
        self.move_to("result")
        await harness.deal("TS 9S TD TH 8S 8D", ann, bob)
        for player, label in (ann, "Same bet"), (bob, "Same bet"), (ann, "Stand"), (bob, "Stand"):
            await harness.press(player, label)

    def buttons(self, channel):
        self.harness.channel = channel
        return {
            p["label"]: p["custom_id"]
            for p in components_of(self.harness.table)
            if p["type"] == 2 and not p.get("disabled")
        }


async def main():
    name = version("holecard")
    with tempfile.TemporaryDirectory() as scratch:
        harness = SimulatedServer(f"sqlite:///{scratch}/harness.db")
        await harness.open()
        evening = Evening(harness)
        await evening.history()
        await evening.phases()
        scene = {
            "server": harness.guild.id,
            "members": {name: member.id for name, member in evening.members.items()},
            "fair_shoes": evening.fair_shoes,
            "tables": {
                phase: {"channel": channel.id, "buttons": evening.buttons(channel), "message": harness.table.id}
                for phase, channel in evening.tables.items()
            },
        }
        await harness.close()
        with contextlib.closing(sqlite3.connect(f"{scratch}/harness.db")) as connection:
            dump = "\n".join(connection.iterdump())
    for suffix, text in ("sql", dump), ("json", json.dumps(scene, indent=2)):
        with (FOLDER / f"{name}.{suffix}").open("x", encoding="utf-8") as file:  # a released fixture is never replaced
            file.write(f"{text}\n")


if __name__ == "__main__":
    asyncio.run(main())
