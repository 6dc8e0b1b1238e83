"""Each server's settings are its own."""

import pytest

from domain.casino_settings import CasinoSettings
from tests.bot.harness import ANN, GUILD, OTHER_GUILD, SETTINGS, WIN, abroad


@pytest.mark.parametrize("stored", ["{", '{"daily": "x"}', '{"min_bet": 9, "max_bet": 1}'])
async def test_settings_that_cannot_be_read_affect_their_own_server_alone(harness, caplog, stored):
    table = await harness.open(WIN, casino_id=OTHER_GUILD)
    await harness.deal(table, abroad(ANN))
    await harness.tamper(f"UPDATE casinos SET house = '{stored}' WHERE casino_id = {GUILD}".replace(":", r"\:"))
    await harness.restart()
    assert harness.find(table).table.live_round
    assert [harness.app.casinos.settings(server) for server in (GUILD, OTHER_GUILD)] == [CasinoSettings(), SETTINGS]
    assert f"server={GUILD} has settings that cannot be read" in caplog.text
