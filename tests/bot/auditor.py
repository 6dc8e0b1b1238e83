"""The simulation's own check of the books. It reads plain rows, and shares no code with `holecard audit`."""

import json
from collections import Counter, defaultdict, namedtuple

from tests.bot.fakes import DAY

RESET_TO = {"season": 1000, "set": 777, "import": 555, "erasure": 0}

Entry = namedtuple("Entry", "id casino_id account_id book amount kind at table_id")


def _nets(record):
    """By box, and by which of its backers. Its player is None."""
    nets, backers = {(box, None): net for box, net in enumerate(record["nets"])}, Counter()
    for backer in record.get("behind", ()):
        nets[backer["seat"], backers[backer["seat"]]] = backer["net"]
        backers[backer["seat"]] += 1
    return nets


def _check_streaks(dailies):
    """Each is a first day's chips, or one step up from the account's last."""
    steps, next_step = (500, 583, 666, 750, 833, 916, 1000), {}
    for entry in sorted(dailies, key=lambda entry: entry.id):
        assert entry.amount in (steps[0], next_step.get(entry.account_id)), entry
        next_step[entry.account_id] = steps[min(steps.index(entry.amount) + 1, len(steps) - 1)]


class Auditor:
    """It is told what the players were told, and holds the database to that."""

    def __init__(self, rows):
        self._rows = rows
        self.outcomes = defaultdict(Counter)
        """How each delivery of each interaction ended: done, refused, unsaved or uncertain."""
        self.promises = {}
        """The kinds and amounts of the wallet entries that an interaction must make."""
        self.bets = set()
        """The interactions that asked for a bet."""
        self.dailies, self.dailies_said = Counter(), Counter()
        self.breaks = []

    async def note_break(self, member, until):
        ((newest,),) = await self._rows("SELECT max(id) FROM entries")
        self.breaks.append((member[:2], newest, until))

    async def check(self):
        entries = [Entry(*row) for row in await self._rows(f"SELECT {', '.join(Entry._fields)} FROM entries")]
        entries.sort()
        accounts = {row[0]: row[1:] for row in await self._rows("SELECT id, casino_id, user_id, balance FROM accounts")}
        await self._replay(entries, accounts)
        await self._check_rounds(entries, accounts)
        await self._check_answers(entries)
        self._check_limits(entries, accounts)

    async def _replay(self, entries, accounts):
        wallets, staked, escrow, servers = Counter(), Counter(), Counter(), Counter()
        for entry in entries:
            account = entry.account_id
            assert entry.casino_id == accounts[account][0], f"{entry} is in the wrong server"
            servers[entry.casino_id] += entry.amount
            if entry.book == "wallet":
                wallets[account] += entry.amount
                assert wallets[account] >= 0, f"{entry} overdraws"
                if entry.kind in RESET_TO:
                    assert (wallets[account], staked[account]) == (RESET_TO[entry.kind], 0), entry
            elif entry.book == "escrow":
                staked[account] += entry.amount
                escrow[entry.table_id, account] += entry.amount
                assert escrow[entry.table_id, account] >= 0, f"{entry} releases a stake twice"
        assert not any(servers.values())
        assert wallets == Counter({account: balance for account, (*_, balance) in accounts.items()})
        stakes = await self._rows("SELECT table_id, account_id, amount FROM stakes")
        assert escrow == Counter({(table, account): amount for table, account, amount in stakes})
        waiting = await self._rows("SELECT account_id FROM resets")
        assert all(staked[account] for (account,) in waiting), "a reset waits for nothing"

    async def _check_rounds(self, entries, accounts):
        """What the house paid is what the recorded rounds say, by table and by member."""
        paid_at, paid_to = Counter(), Counter()
        for entry in entries:
            if entry.book == "house" and entry.table_id:
                assert entry.kind == "settlement"
                paid_at[entry.table_id] -= entry.amount
                if accounts[entry.account_id][1]:
                    paid_to[entry.account_id] -= entry.amount
        rounds = await self._rows("SELECT table_id, number, record FROM rounds")
        nets = {(table, number): _nets(json.loads(record)) for table, number, record in rounds}
        won_at, won_by = Counter(), Counter()
        for (table, number), each in nets.items():
            assert number == 1 or (table, number - 1) in nets, "a round is missing"
            won_at[table] += sum(each.values())
        for account, table, number, box, backer in await self._rows(
            "SELECT account_id, table_id, round_number, box, backer FROM plays"
        ):
            won_by[account] += nets[table, number][box, backer]
        assert paid_at == won_at, f"paid {paid_at}, won {won_at}"
        assert paid_to == won_by, f"paid {paid_to}, won {won_by}"
        assert won_by == Counter(dict(await self._rows("SELECT account_id, net FROM tallies WHERE period = 'all'")))

    async def _check_answers(self, entries):
        """What was said to be done was done, once. What was refused, or said not to be saved, was not."""
        saved = {interaction_id for (interaction_id,) in await self._rows("SELECT id FROM interactions")}
        promised, bets_taken = Counter(), 0
        for interaction_id, outcomes in self.outcomes.items():
            assert outcomes["done"] <= (interaction_id in saved), f"{interaction_id}: {outcomes}"
            if outcomes["done"] or (outcomes["uncertain"] and interaction_id in saved):
                promised.update(self.promises.get(interaction_id, ()))
                bets_taken += interaction_id in self.bets
        wallet = Counter((entry.kind, entry.amount) for entry in entries if entry.book == "wallet")
        assert sum(n for (kind, _), n in wallet.items() if kind == "bet") <= bets_taken, "a refused bet was taken"
        dailies = [entry for entry in entries if (entry.book, entry.kind) == ("wallet", "daily")]
        assert promised.pop(("daily", None), 0) == len(dailies)
        assert promised == Counter({line: n for line, n in wallet.items() if line[0] in ("gift", "tip")})
        assert self.dailies_said <= Counter(entry.amount for entry in dailies)
        _check_streaks(dailies)

    def _check_limits(self, entries, accounts):
        assert max(self.dailies.values(), default=0) <= 1, "two dailies in a day"
        debits = [entry for entry in entries if entry.book == "wallet" and entry.amount < 0]
        given = Counter()
        for entry in debits:
            if entry.kind == "gift":
                given[entry.account_id, entry.at // DAY] -= entry.amount
        assert max(given.values(), default=0) <= 1000, "gifts over the cap"
        for member, newest, until in self.breaks:
            bets = (entry for entry in debits if entry.kind == "bet" and entry.id > newest and entry.at < until)
            assert all(accounts[bet.account_id][:2] != member for bet in bets), "a bet during a break"
