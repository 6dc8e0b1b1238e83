"""Buying badges and roles, and the badges that are earned."""

import asyncio

import pytest

from bot.errors import StorageError, Transient
from bot.runtime.port import Trouble, Undeliverable
from domain.badges import Feat, Good
from domain.game.hand import Move
from domain.refusal import Refusal
from tests.bot.fakes import Fault
from tests.bot.harness import ANN, BOB, GUILD, together

CLOVER, ROLE = "🍀", 77


async def buy(harness, item=CLOVER, price=100, member=ANN):
    await harness.app.shop.buy(member, str(item), price, harness.new_id())
    await harness.settle()


async def test_a_badge_is_paid_for_once_worn_at_once_and_counts_as_no_loss(harness):
    assert len(await together(*(buy(harness) for _ in range(10)))) == 9
    assert (await harness.chips(ANN), await harness.app.shop.worn(GUILD)) == ((900, 0), {ANN.user_id: CLOVER})
    assert await harness.rows("SELECT * FROM tallies") == []


async def test_it_outlasts_a_season_is_in_the_export_and_goes_with_an_erasure(harness):
    await buy(harness)
    await harness.end_season()
    await harness.restart()
    assert await harness.app.shop.worn(GUILD) == {ANN.user_id: CLOVER}
    assert CLOVER in str(await harness.exported(ANN))
    await harness.privacy.erase(ANN, harness.new_id())
    await harness.settle()
    assert (CLOVER in str(await harness.dump()), await harness.app.shop.worn(GUILD)) == (False, {})


async def test_a_purchase_cannot_earn_a_top_up_or_be_made_at_another_price(harness):
    await harness.set(ANN, 105)
    with pytest.raises(Refusal, match="must leave you"):
        await buy(harness)
    with pytest.raises(Refusal, match="at that price"):
        await buy(harness, price=1)
    with pytest.raises(Refusal, match="do not have"):
        await harness.app.shop.wear(ANN, CLOVER)
    assert await harness.chips(ANN) == (105, 0)


async def test_a_feat_earns_its_badge_once(harness):
    table = await harness.open("2S TS 3S 7S 4S 5S 7H", "2S TS 3S 7S 4S 5S 7H")
    for _ in range(2):
        await harness.deal(table, BOB)
        for _ in range(3):
            await harness.press(table, BOB, Move.HIT)
    assert (await harness.app.shop.belongings(BOB)).items == [Feat.FIVE_CARD_21]


@pytest.mark.parametrize("discord_gives_it", [True, False])
@pytest.mark.parametrize(
    "killed",
    ["before paying", "as the payment lands", "before asking", "after asking", "before the last write", "as it lands"],
)
async def test_a_kill_at_any_step_of_buying_a_role_leaves_the_role_or_the_chips(harness, killed, discord_gives_it):
    chat, reached = harness.attach_chat(), asyncio.Event()
    await harness.app.shop.put_on_sale(GUILD, Good(str(ROLE), 300, "VIP"))

    async def give_role(casino_id, member, role, strict=False):
        is_first_life = not reached.is_set()
        if discord_gives_it and not (is_first_life and killed == "before asking"):
            chat.roles.add((member, role.id))
        if is_first_life and killed.endswith("asking"):
            raise Transient("killed")
        if not discord_gives_it:
            raise Undeliverable(Trouble.CANNOT_GIVE_ROLE, role.id)
        return True

    chat.give_role = give_role
    harness.database.faults = {
        "before paying": [Fault.COMMIT_LOST],
        "as the payment lands": [Fault.COMMIT_LANDED],
        "before the last write": [None, Fault.COMMIT_LOST],
        "as it lands": [None, Fault.COMMIT_LANDED],
    }.get(killed, [])
    failures = await together(harness.app.shop.buy(ANN, str(ROLE), 300, harness.new_id()))
    assert all(isinstance(failure, StorageError) for failure in failures)
    await harness.restart()
    reached.set()
    await harness.app.outbox.flush(GUILD)

    has_role = discord_gives_it and killed != "before paying"
    assert (bool(chat.roles), await harness.chips(ANN)) == (has_role, (700 if has_role else 1000, 0))
    assert ("sell role" in await harness.waiting(), bool((await harness.app.shop.belongings(ANN)).items)) == (
        False,
        has_role,
    )


async def test_a_refund_does_not_carry_chips_into_a_new_season(harness):
    chat = harness.attach_chat()
    await harness.app.shop.put_on_sale(GUILD, Good(str(ROLE), 300, "VIP"))
    chat.connected, chat.left = False, {ANN.user_id}
    await buy(harness, ROLE, 300)
    await harness.end_season()
    chat.connected = True
    await harness.app.outbox.flush(GUILD)
    assert (await harness.chips(ANN), (await harness.app.shop.belongings(ANN)).items) == ((1000, 0), [])
