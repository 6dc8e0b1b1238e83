"""Records this release's fixture: python -m tests.releases.record

Members play through the real bot until a table stands in every phase. The database is then dumped as SQL, beside
the IDs of the server's members, channels and messages.
"""

import asyncio
import contextlib
import json
import sqlite3
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.bot.chat.server import SimulatedServer

FOLDER = Path(__file__).parent


class Evening:
    def __init__(self, server):
        self.server, self.tables, self.fair_shoes = server, {}, []
        self.members = {name: server.member(name, manager=name == "mod") for name in ("ann", "bob", "cy", "dee", "mod")}

    def move_to(self, phase):
        self.server.channel = self.tables[phase] = self.server.guild.create_text_channel(phase)

    async def history(self):
        """Two seasons, and an entry of every kind."""
        server = self.server
        ann, bob, cy, dee, mod = self.members.values()
        await server.slash(mod, "casino settings", transfers=True, daily="5000", reveal=False)
        await server.slash(mod, "casino rules", decks=8)
        for season in 1, 2:
            await server.slash(ann, "blackjack open", rules="classic")
            for player in ann, bob:
                await server.press(player, "Same bet")
            self.fair_shoes.append(next(server.bot.app.tables.sessions()).view().next_commitment)
            await server.wait(100)
            await server.slash(ann, "blackjack tip", amount="5")
            await server.slash(mod, "blackjack close")
            if season == 1:
                await server.confirm(mod, "casino season")
        await server.confirm(ann, "give", member=bob, amount="250")
        shop = (await server.slash(ann, "shop")).response
        await server.pick(ann, shop, "Clover")
        await server.press(ann, "Buy for 10,000", shop)
        await server.slash(mod, "casino chips", action="give", member=cy, amount="1000", reason="a prize")
        await server.confirm(mod, "casino import", file=("old.csv", b"user_id,balance\n812345678901234567,777\n"))
        await server.slash(mod, "casino rewards", announcements=server.channel)
        for command in "blackjack challenge", "blackjack practice":
            await server.press(ann, "Stand", (await server.slash(ann, command)).response)
        await server.slash(dee, "daily")
        await server.confirm(dee, "break", days=365)
        await server.confirm(dee, "privacy delete")

    async def phases(self):
        """Those with the shortest clocks come last."""
        server = self.server
        ann, bob, cy, _, mod = self.members.values()
        self.move_to("empty")
        await server.slash(ann, "blackjack open", players=bob.mention)
        self.move_to("lobby")
        await server.slash(ann, "blackjack night", rounds=1)
        for player in ann, bob:
            await server.press(player, "Join")
        self.move_to("insurance")
        await server.deal("TS 9S AD 9H 8S 7D", ann, bob, turn_seconds=300)
        await server.press(ann, "Insure")
        self.move_to("split")
        await server.deal("8S 9S 6D 8H TS TD 3S", ann, bob, turn_seconds=300)
        await server.press(ann, "Split")
        await server.choose(bob, "Same bet")
        self.move_to("together")
        await server.deal("TS 9S 6D 8H TH TD", ann, bob, rules="pitch", pace="together", turn_seconds=300)
        await server.press(bob, "Stand")
        self.move_to("wagers")
        server.shoes.stack("8S 6D 8H TD 3S")
        await server.slash(ann, "blackjack open", rules="free-bet", turn_seconds=300)
        await server.slash(ann, "blackjack bet", amount="100", pairs="10", bust="20")
        await server.slash(bob, "blackjack back", player=ann, amount="200", follow=True)
        await server.slash(ann, "blackjack seed", words="good luck")
        await server.press(ann, "Deal")
        self.move_to("closing")
        await server.deal("TS TD 9S 7D", cy, turn_seconds=300)
        await server.slash(mod, "blackjack close")
        await server.slash(mod, "casino chips", action="set", member=cy, amount="4242", reason="waits for the hand")
        self.move_to("duel")
        server.shoes.stack("TS 9H JD 8C")
        await server.slash(ann, "blackjack duel", member=bob, stake="300")
        await server.press(bob, "Accept")
        await server.wait(6)
        self.move_to("tournament")
        server.shoes.stack("TS 9S 6D 8H TH TD")
        await server.slash(bob, "blackjack night", rounds=2)
        for player, label in (ann, "Join"), (bob, "Join"), (bob, "Start"), (ann, "Same bet"), (bob, "Same bet"):
            await server.press(player, label)
        self.move_to("betting")
        await server.slash(bob, "blackjack open")  # Ann has as many as a member may
        await server.slash(ann, "blackjack bet", amount="500", name="Ace")
        self.move_to("result")
        await server.slash(bob, "blackjack open")
        await server.deal("TS 9S TD TH 8S 8D", ann, bob)
        for player, label in (ann, "Stand"), (bob, "Stand"), (ann, "Same bet"), (bob, "Same bet"):
            await server.press(player, label)

    def message_in(self, channel):
        self.server.channel = channel
        return self.server.table.id


async def main():
    name = version("holecard")
    with tempfile.TemporaryDirectory() as scratch:
        server = SimulatedServer(f"sqlite:///{scratch}/server.db")
        await server.open()
        evening = Evening(server)
        await evening.history()
        await evening.phases()
        scene = {
            "server": server.guild.id,
            "members": {name: member.id for name, member in evening.members.items()},
            "fair_shoes": evening.fair_shoes,
            "tables": {
                phase: {"channel": channel.id, "message": evening.message_in(channel)}
                for phase, channel in evening.tables.items()
            },
        }
        await server.close()
        with contextlib.closing(sqlite3.connect(f"{scratch}/server.db")) as connection:
            dump = "\n".join(connection.iterdump())
    for suffix, text in ("sql", dump), ("json", json.dumps(scene, indent=2)):
        with (FOLDER / f"{name}.{suffix}").open("x", encoding="utf-8") as file:  # a released fixture is never replaced
            file.write(f"{text}\n")


if __name__ == "__main__":
    asyncio.run(main())
