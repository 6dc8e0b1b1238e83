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

from tests.chat.club import Club, components_of

FOLDER = Path(__file__).parent


class Evening:
    def __init__(self, club):
        self.club, self.tables, self.fair_shoes = club, {}, []
        self.members = {name: club.member(name, manager=name == "mod") for name in ("ann", "bob", "cy", "dee", "mod")}

    def move_to(self, phase):
        self.club.channel = self.tables[phase] = self.club.guild.create_text_channel(phase)

    async def history(self):
        """Two seasons, and an entry of every kind."""
        club = self.club
        ann, bob, cy, dee, mod = self.members.values()
        await club.slash(mod, "casino settings", transfers=True, daily="5000")
        await club.slash(mod, "casino rules", decks=8)
        for season in 1, 2:
            await club.slash(ann, "blackjack open", rules="classic")
            for player in ann, bob:
                await club.press(player, "Same bet")
            self.fair_shoes.append(club.text.partition("Next shoe `")[2][:64])
            await club.wait(100)
            await club.slash(ann, "blackjack tip", amount="5")
            await club.slash(mod, "blackjack close")
            if season == 1:
                await club.confirm(mod, "casino season")
        await club.slash(ann, "give", member=bob, amount="250")
        await club.slash(mod, "casino chips", action="give", member=cy, amount="1000", reason="a prize")
        await club.confirm(mod, "casino import", file=("old.csv", b"user_id,balance\n12345,777\n"))
        await club.slash(dee, "daily")
        await club.confirm(dee, "break", days=365)
        await club.confirm(dee, "privacy delete")

    async def phases(self):
        """Those with the shortest clocks come last."""
        club = self.club
        ann, bob, cy, _, mod = self.members.values()
        self.move_to("empty")
        await club.slash(ann, "blackjack open", players=bob.mention)
        self.move_to("lobby")
        await club.slash(ann, "blackjack night", rounds=1)
        for player in ann, bob:
            await club.press(player, "Join")
        self.move_to("insurance")
        await club.deal("TS 9S AD 9H 8S 7D", ann, bob, turn_seconds=300)
        await club.press(ann, "Insure")
        self.move_to("split")
        await club.deal("8S 9S 6D 8H TS TD 3S", ann, bob, turn_seconds=300)
        await club.press(ann, "Split")
        await club.press(bob, "Same bet")
        self.move_to("together")
        await club.deal("TS 9S 6D 8H TH TD", ann, bob, rules="pitch", pace="together", turn_seconds=300)
        await club.press(bob, "Stand")
        self.move_to("closing")
        await club.deal("TS TD 9S 7D", cy, turn_seconds=300)
        await club.slash(mod, "blackjack close")
        await club.slash(mod, "casino chips", action="set", member=cy, amount="4242", reason="waits for the hand")
        self.move_to("tournament")
        club.shoes.stack("TS 9S 6D 8H TH TD")
        await club.slash(ann, "blackjack night", rounds=2)
        for player, label in (ann, "Join"), (bob, "Join"), (ann, "Start"), (ann, "Same bet"), (bob, "Same bet"):
            await club.press(player, label)
        self.move_to("betting")
        await club.slash(ann, "blackjack bet", amount="500", name="Ace")
        self.move_to("result")
        await club.deal("TS 9S TD TH 8S 8D", ann, bob)
        for player, label in (ann, "Same bet"), (bob, "Same bet"), (ann, "Stand"), (bob, "Stand"):
            await club.press(player, label)

    def buttons(self, channel):
        self.club.channel = channel
        return {
            p["label"]: p["custom_id"]
            for p in components_of(self.club.table)
            if p["type"] == 2 and not p.get("disabled")
        }


async def main():
    name = version("holecard")
    with tempfile.TemporaryDirectory() as scratch:
        club = Club(f"sqlite:///{scratch}/club.db")
        await club.open()
        evening = Evening(club)
        await evening.history()
        await evening.phases()
        scene = {
            "server": club.guild.id,
            "members": {name: member.id for name, member in evening.members.items()},
            "fair_shoes": evening.fair_shoes,
            "tables": {
                phase: {"channel": channel.id, "buttons": evening.buttons(channel), "message": club.table.id}
                for phase, channel in evening.tables.items()
            },
        }
        await club.close()
        with contextlib.closing(sqlite3.connect(f"{scratch}/club.db")) as connection:
            dump = "\n".join(connection.iterdump())
    for suffix, text in ("sql", dump), ("json", json.dumps(scene, indent=2)):
        with (FOLDER / f"{name}.{suffix}").open("x", encoding="utf-8") as file:  # a released fixture is never replaced
            file.write(f"{text}\n")


if __name__ == "__main__":
    asyncio.run(main())
