"""Those who play in the chaos benchmark. They act on nothing but what their messages show."""

import asyncio
import contextlib
import itertools
import re

from tests.process.entrants import Entrants, button_ids
from tests.process.host import table_messages
from tests.rig import User
from tests.rig.model import walk
from tests.table_text import has_bet, to_act

PRIZE, ENTRANTS = 5040, 12  # any number of tied winners can split it evenly
MOVE_WEIGHTS = {
    "Free double": 20,
    "Free split": 20,
    "Hit": 4,
    "Stand": 6,
    "Double": 2,
    "Split": 20,
    "Surrender": 1,
    "Insure": 1,
    "No insurance": 1,
}


class Crowd:
    """A table's players, and the members who bet behind them."""

    def __init__(self, table, players, backers, random):
        self.table, self.rig, self.backers, self.random = table, table.rig, backers, random
        self.players = {player.name: player for player in players}
        self.presses = 0

    async def play(self):
        while True:
            await asyncio.sleep(self.random.uniform(0.1, 0.6))
            if self.rig.gateway.connected and (choice := self._choose(self.table.text)):
                await self._press(*choice)
                if self.backers and self.random.random() < 0.15:
                    self._back()

    def _back(self):
        random = self.random
        options = {"player": random.choice(list(self.players.values())), "follow": random.random() < 0.7}
        amount = str(random.randint(100, 999))
        self.rig.slash(random.choice(self.backers), self.table.channel, "blackjack back", amount=amount, **options)

    def _choose(self, text):
        random, everyone = self.random, list(self.players)
        enabled = re.findall(r"^\[(.+)\]$", text, re.MULTILINE)
        if not enabled:
            return None
        if random.random() < 0.04:  # anything at all: out of turn, a bet ahead, the menu
            return random.choice(everyone), random.choice([label for label in enabled if label != "Hint"])
        if deciding := to_act(text):
            moves = [label for label in enabled if label in MOVE_WEIGHTS]
            return random.choice(deciding), random.choices(moves, [MOVE_WEIGHTS[move] for move in moves])[0]
        if "Bet" in enabled and (waiting := [name for name in everyone if not has_bet(text, name)]):
            return random.choice(waiting), random.choice(["Bet", "Same bet", "Same bet", "☰"])
        return (random.choice(everyone), "Deal") if "Deal" in enabled else None

    async def _press(self, name, label):
        player, luck = self.players[name], self.random.random()
        press = self.table.press(player, label)
        self.presses += 1
        if luck < 0.03:
            self.table.press(player, label)
        elif luck < 0.05:
            self.rig.tap_again(player, self.table.messages[-1], label)
        elif luck < 0.1:
            self.rig.redeliver(press)
        await press.wait(1.5)
        if label in ("☰", "My cards") and press.message:
            for in_the_panel in ["Leave"] * (self.random.random() < 0.1) + ["Side bets"]:
                if f"[{in_the_panel}]" in press.message.text:
                    press = await self.rig.press(player, press.message, in_the_panel).wait(1.5)
                    break
            if press.message and "Leave now?" in press.message.text:
                await self.rig.press(player, press.message, "Leave").wait(1.5)
        if press.modal:
            fields = {"Amount": str(self.random.randint(100, 999))}
            for label in (row["label"] for row in press.modal.body["components"]):
                if label not in ("Amount", "Name") and self.random.random() < 0.5:
                    fields[label] = str(self.random.randint(1, 100))
            await self.rig.submit(player, press.modal, fields).wait(1.5)


class Soloist(Crowd):
    """One member at a private table. After a crash only a press or the command can draw it, so they use both."""

    def __init__(self, table, player, random):
        super().__init__(table, [player], [], random)
        self._player = player

    async def play(self):
        while True:
            await asyncio.sleep(self.random.uniform(0.3, 0.9))
            if not self.rig.gateway.connected:
                continue
            if self.random.random() > 0.05 and (choice := self._choose(self.table.text)):
                if choice[1] != "☰":  # leaving would close the table, and the next would count its rounds afresh
                    await self._press(*choice)
            else:
                await self.rig.slash(self._player, self.table.channel, "blackjack solo").wait(1.5)


class Organiser:
    """Holds one tournament after another, each of two heats and a final, with a prize."""

    def __init__(self, rig, channel, game):
        self.rig, self.channel, self.game, self.user = rig, channel, game, User("organiser", admin=True)
        self.entrants = Entrants(rig, ENTRANTS, thinking_seconds=0.7)
        self.holding_more = True
        self._numbers = itertools.count(1)
        self.leftovers = set()
        """Copies that a kill left behind while their tournament's message was moving. The bot says that it is over."""

    @property
    def unfinished(self):
        nights = (night for night in table_messages(self.channel) if night.id not in self.leftovers)
        return [night for night in nights if re.search(r"\[(Join|My table)\]", night.text)]

    @property
    def podiums(self):
        """The title of each. A final that was played in the channel has medals too, but no title."""
        texts = (message.text for message in table_messages(self.channel))
        return [title for text in texts if "🥇" in text for title in re.findall(r"🏆 (Night \d+)", text)]

    @property
    def won(self):
        return len(set(self.podiums))

    @property
    def old_copies(self):
        return len(self.leftovers) + len(self.podiums) - self.won

    async def play(self):
        async with self.entrants.playing():
            while True:
                await asyncio.sleep(2)
                if self.rig.gateway.connected:
                    await self._organise()

    async def _organise(self):
        if not self.unfinished and self.holding_more:
            options = {"rounds": 2, "pace": "together", "prize": str(PRIZE), "game": self.game}
            options["title"] = f"Night {next(self._numbers)}"
            await self.rig.slash(self.user, self.channel, "blackjack night", **options).wait(3)
        for night in self.unfinished:
            if "[My table]" in night.text:
                answer = (await self.rig.press(self.user, night, "My table").wait(3)).message
                if answer and "is over" in answer.text:
                    self.leftovers.add(night.id)
            elif join := next((each for each in button_ids(night) if each.startswith("hc:join:")), None):
                await asyncio.gather(*(self.rig.press_id(user, night, join).wait(3) for user in self.entrants.users))
                await self.rig.press_id(self.user, night, join.replace("join", "start") + ":0").wait(3)


class Duellists:
    """Two members who duel for stakes, one duel after another, in a channel or a group chat."""

    def __init__(self, rig, channel, pair, stake, random):
        self.rig, self.channel, self.pair, self.random = rig, channel, {user.name: user for user in pair}, random
        self.options = {"stake": str(stake)} if stake else {}
        self.holding_more, self.acts = True, 0

    @property
    def unfinished(self):
        return [it for it in table_messages(self.channel)[-1:] if re.search(r"\[(Accept|My cards)\]", it.text)]

    async def play(self):
        while True:
            await asyncio.sleep(self.random.uniform(0.3, 0.9))
            if self.rig.gateway.connected:
                self.acts += 1
                await self._act().wait(1.5)

    def _act(self):
        first, second = self.pair.values()
        for message in reversed(table_messages(self.channel)[-2:]):
            if "[Accept]" in message.text:
                return self.rig.press(second, message, "Accept")
            if names := to_act(message.text):
                # A table whose text was refused once shows no names.
                player = self.pair.get(names[0]) or self.random.choice([first, second])
                return self.rig.press(player, message, self.random.choice(["Hit", "Stand"]))
        if self.holding_more and not self.unfinished:
            return self.rig.slash(first, self.channel, "blackjack duel", **self.options)
        return self.rig.slash(first, self.channel, "balance")  # in a chat, its token lets the bot draw again


async def go_shopping(rig, channel, shoppers, random):
    """Buy the cheapest badge on offer, now and then with two presses that race."""
    while True:
        await asyncio.sleep(random.uniform(0.2, 1))
        shopper = random.choice(shoppers)
        with contextlib.suppress(ValueError, IndexError):  # the bot was killed before it had drawn the next step
            if shop := (await rig.slash(shopper, channel, "shop").wait(1.5)).message:
                shelf = [part for part in walk(shop.body["components"]) if part["type"] == 3][-1]
                await rig.select(shopper, shop, shelf["options"][0]["label"]).wait(1.5)
                for _ in range(random.choice([1, 2])):
                    rig.press(shopper, shop, "Buy for")
