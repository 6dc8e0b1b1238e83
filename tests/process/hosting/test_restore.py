from pathlib import Path

import pytest

from tests.process.host import NINETEEN_AGAINST_SEVENTEEN, until


@pytest.mark.slow
async def test_the_bots_own_backup_of_a_dealt_hand_restores_over_a_killed_database(host, holecard, ann, bob):
    bot = await host.start(stacked=True, HOLECARD_BACKUP_DIR="off")
    table = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    await bot.kill()
    assert not (host.file.parent / "backups").exists()

    bot = await host.start(stacked=True)  # a start with no backup of the day makes one, here in the middle of a hand
    await until(lambda: "Backed up" in bot.log)
    (backup,) = host.file.parent.glob("backups/*.db")
    await table.play(ann, "Double")
    await host.deal(NINETEEN_AGAINST_SEVENTEEN, bob)
    assert "already running" in (await holecard("restore", backup)).err
    await bot.kill()
    assert Path(f"{host.file}-wal").stat().st_size  # noqa: ASYNC240

    run = await holecard("restore", backup)

    assert (run.status, run.err) == (0, "")
    assert (await holecard("audit")).out.startswith("The books balance. Accounts: 1;")
    await bot.start(settle=0)
    await table.shows("+100")
    assert await table.chips(ann) == 1100
    (replaced,) = host.file.parent.glob("replaced-*/holecard.db")
    host.file = replaced
    assert host.sql("SELECT count(*) FROM accounts") == [(2,)], "what was only in the -wal file went with it"
