"""What the chaos benchmark checks, worked out from the stored rows and the messages without the bot's own code."""

import json
from collections import Counter, defaultdict

from sqlalchemy import text

from bot.db.database import Database
from bot.db.urls import database_url
from domain.badges import FOR_SALE
from domain.casino_settings import CasinoSettings
from tests.table_text import is_result, nets, round_number


class Witness:
    """Notes every result that reaches a message in one of these channels."""

    def __init__(self, channels):
        self.shown = set()  # of (channel, round, ((name, net), ...))
        self._channels = {channel.id for channel in channels}

    def __call__(self, message):
        if message.channel.id in self._channels and is_result(words := message.text):
            self.shown.add((message.channel.id, round_number(words), tuple(sorted(nets(words).items()))))


class Books:
    def __init__(self, url):
        self._database = Database(database_url(url))

    async def rows(self, query):
        return await self._database.read(lambda connection: connection.execute(text(query)).all())

    async def close(self):
        await self._database.close()

    async def results(self):
        """In the Witness's form. An account's nth settlement at a table is that of its nth round there."""
        paid_to, posting = defaultdict(list), Counter()
        settlements = "SELECT table_id, account_id, book, amount FROM entries WHERE kind = 'settlement' ORDER BY id"
        for table, account, book, amount in await self.rows(settlements):
            posting[book] += amount
            if posting.total() == 0:
                paid_to[table, account].append(posting["wallet"] + posting["escrow"])
                posting.clear()
        channels, results = dict(await self.rows("SELECT table_id, channel_id FROM shoes")), defaultdict(list)
        plays = (
            "SELECT table_id, round_number, account_id, name, backer FROM plays JOIN accounts a ON a.id = account_id"
        )
        for table, number, account, name, backer in await self.rows(f"{plays} ORDER BY round_number"):
            if paid := paid_to[table, account]:
                net = paid.pop(0)
                if backer is None:
                    results[channels[table], number].append((name, net))
        return {(*key, tuple(sorted(result))) for key, result in results.items()}

    async def prizes(self):
        paid = "SELECT account_id, sum(amount) FROM entries WHERE kind = 'prize' AND book = 'wallet' GROUP BY 1"
        return Counter({account: int(chips) for account, chips in await self.rows(paid)})

    async def chips_astray(self):
        """Each member must hold their starting chips, their rounds' nets and what came and went off the tables."""
        won = await self.prizes()
        off_the_tables = (
            "SELECT account_id, amount FROM entries WHERE book = 'wallet' AND (kind IN ('daily', 'purchase')"
            " OR table_id IN (SELECT table_id FROM entries WHERE kind = 'stake'))"
        )
        for account, chips in await self.rows(off_the_tables):
            won[account] += chips
        plays = (
            "SELECT account_id, box, backer, record FROM plays JOIN rounds USING (table_id) WHERE number = round_number"
        )
        for account, box, backer, stored in await self.rows(plays):
            record = json.loads(stored)
            if "game" in record:  # played with tournament chips
                continue
            behind = [wager["net"] for wager in record.get("behind", ()) if wager["seat"] == box]
            won[account] += record["nets"][box] if backer is None else behind[backer]
        wallets = dict(await self.rows("SELECT account_id, sum(amount) FROM entries WHERE book = 'wallet' GROUP BY 1"))
        astray = sum(
            abs(CasinoSettings().starting_chips + won[account] - balance) + abs(wallets[account] - balance)
            for account, balance in await self.rows("SELECT id, balance FROM accounts")
        )
        return int(astray + abs((await self.rows("SELECT sum(amount) FROM entries"))[0][0]))

    async def unpaid(self):
        """Duels whose stakes did not all come out again, and members whose purchases are not what they own."""
        duels = await self.rows(
            "SELECT sum(amount) FROM entries WHERE book = 'wallet'"
            " AND table_id IN (SELECT table_id FROM entries WHERE kind = 'stake') GROUP BY table_id"
        )
        paid = Counter(await self.rows("SELECT account_id FROM entries WHERE kind = 'purchase' AND book = 'wallet'"))
        owned = Counter(
            (account,)
            for account, item in await self.rows("SELECT account_id, item FROM possessions")
            if item in FOR_SALE
        )
        return sum(chips != 0 for (chips,) in duels) + ((paid - owned) + (owned - paid)).total()

    async def what_was_played(self):
        counts = Counter()
        for stored, rules, solo in await self.rows(
            "SELECT record, rules, solo_account FROM rounds"
            " JOIN shoes ON shoes.table_id = rounds.table_id AND shoes.number = shoe_number"
        ):
            record = json.loads(stored)
            counts.update(move for _, move in record["moves"])
            counts["side bets"] += len(record.get("side_bets", ()))
            counts["bets behind"] += len(record.get("behind", ()))
            counts["Free Bet rounds"] += json.loads(rules)["free_bets"]
            counts["solo rounds"] += solo is not None
            counts[f"{record.get('game', 'house')} rounds"] += 1
        for name, kind in ("purchases", "purchase"), ("stakes", "stake"):
            counts[name] = len(await self.rows(f"SELECT 1 FROM entries WHERE kind = '{kind}' AND book = 'wallet'"))
        counts["duels"] = int((await self.rows("SELECT sum(wins + losses + draws) / 2 FROM duels"))[0][0] or 0)
        return counts
