"""/shop, and its page in the owner's panel."""

import discord
from discord import ButtonStyle, ComponentType, app_commands

from bot.chat import roles
from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.forms import Field, form, text_field, typed_fields
from bot.chat.layout.badges import badged, feat_text
from bot.chat.layout.components import Component, Option, button, menu, picker
from bot.chat.layout.markup import bold, dots, lines, small
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.economy.shop import MOST_GOODS
from bot.locales import N_, Language
from bot.runtime.port import Trouble
from domain.amounts import parse_chips
from domain.badges import Feat, Good, read_badge
from domain.ids import RoleId
from domain.names import tidy
from domain.refusal import Refusal

_LONGEST_NAME = 32
_NO_BADGE = "none"
_NAMES = {
    "🍀": N_("Clover"),
    "🐱": N_("Cat"),
    "🌵": N_("Cactus"),
    "🍕": N_("Pizza"),
    "🦊": N_("Fox"),
    "🎸": N_("Guitar"),
    "🐙": N_("Octopus"),
    "🚀": N_("Rocket"),
    "🦈": N_("Shark"),
    "🦄": N_("Unicorn"),
    "🐉": N_("Dragon"),
    "💎": N_("Diamond"),
}


class ShelfMenu(Button, frozen=True, tag="shelf"):
    pass


class Buy(Button, frozen=True, tag="buy"):
    item: str
    price: int


class WearMenu(Button, frozen=True, tag="wear"):
    pass


class PriceMenu(Button, frozen=True, tag="prices"):
    pass


class RoleMenu(Button, frozen=True, tag="sellrole"):
    pass


class AddGood(Button, frozen=True, tag="addgood"):
    is_role: int


class GoodForm(Button, frozen=True, tag="good"):
    item: str
    """Or `badge` or `role`, for a new one."""


def _name(t: Language, good: Good) -> str:
    name = good.name or t(_NAMES.get(good.item, ""))
    return t("Role: {name}", name=name) if good.role_id else f"{good.item} {name}"


@app_commands.command(description=N_("Spend chips on a badge to wear beside your name"))
@answered
async def shop(reply: Reply) -> None:
    await show_shop(reply)


async def show_shop(reply: Reply, chosen: str | None = None, note: str | None = None) -> None:
    t, app = reply.t, reply.app
    await reply.after_the_reveal()
    mine, stock = await app.shop.belongings(reply.member), app.shop.stock(reply.casino_id)
    goods = (
        [good for good in app.shop.on_sale(reply.casino_id) if good.item not in mine.items]
        if reply.settings.shop
        else []
    )
    shelf = [Option(good.item, f"{_name(t, good)} · {t.number(good.price)}") for good in goods]
    badges = [item for item in mine.items if not item.isdecimal()][1 - MOST_GOODS :]
    wardrobe = [Option(it, _name(t, stock[it]) if it in stock else feat_text(t, Feat(it))) for it in badges]
    buying = [
        button(t("Buy for {chips}", chips=it.price), Buy(it.item, it.price), ButtonStyle.success)
        for it in goods
        if it.item == chosen
    ]
    text = lines(
        f"### {t('Shop')}",
        note,
        dots(badged(bold(reply.member.name), mine.worn), t("You have {chips}", chips=mine.chips)),
        None if reply.settings.shop else t("The shop is closed here."),
        small(t("You wear one badge, at tables and on boards. /stats shows those that can be earned.")),
    )
    rows = [
        *(
            [menu(WearMenu(), t("Wear a badge"), [*wardrobe, Option(_NO_BADGE, t("No badge"))], mine.worn)]
            if badges
            else []
        ),
        *([menu(ShelfMenu(), t("Choose something to buy"), shelf, chosen)] if shelf else []),
        *buying,
    ]
    await reply.screen(text, rows)


@handles(ShelfMenu)
async def _look_at(reply: Reply, _: ShelfMenu) -> None:
    await show_shop(reply, chosen=reply.chosen[0])


@handles(WearMenu)
async def _wear(reply: Reply, _: WearMenu) -> None:
    await reply.app.shop.wear(reply.member, None if reply.chosen[0] == _NO_BADGE else reply.chosen[0])
    await show_shop(reply)


@handles(Buy)
async def _buy(reply: Reply, pressed: Buy) -> None:
    t, buyer = reply.t, reply.interaction.user
    if pressed.item.isdecimal() and isinstance(buyer, discord.Member) and buyer.get_role(int(pressed.item)):
        raise Refusal("You have that already.")
    await reply.app.shop.buy(reply.member, pressed.item, pressed.price, reply.id)
    if not pressed.item.isdecimal():
        note = t("You are wearing {badge} now.", badge=pressed.item)
    elif pressed.item in (await reply.app.shop.belongings(reply.member)).items:
        note = t(
            "You have bought {role}. If Discord will not give it, your chips come back.", role=f"<@&{pressed.item}>"
        )
    else:
        note = t("Discord would not give that role, so your chips are back.")
    await show_shop(reply, note=f"✅ {note}")


def owners_page(reply: Reply) -> tuple[str, list[Component]]:
    """What stands under the shop's switch."""
    t, stock = reply.t, reply.app.shop.stock(reply.casino_id).values()
    listed = sorted(stock, key=lambda good: not good.price)[:MOST_GOODS]
    prices = [Option(it.item, dots(_name(t, it), t.number(it.price) if it.price else t("off sale"))) for it in listed]
    return t("⚠️ Sell nothing of real value: chips are for play, and Discord forbids gambling for prizes."), [
        menu(PriceMenu(), t("Change a price"), prices),
        picker(RoleMenu(), t("Sell a role that exists"), ComponentType.role_select),
        button(t("Add a badge"), AddGood(0)),
        button(t("Sell a new role"), AddGood(1)),
    ]


def _price_field(t: Language, price: int | None = None) -> Field:
    return text_field(
        "price", t("Price"), t("0 takes it off sale. Those who have it keep it."), default=price and str(price)
    )


@handles(PriceMenu)
async def _ask_price(reply: Reply, _: PriceMenu) -> None:
    require_manager(reply)
    good = reply.app.shop.stock(reply.casino_id)[reply.chosen[0]]
    await reply.form(form(_name(reply.t, good), GoodForm(good.item), _price_field(reply.t, good.price)))


@handles(RoleMenu)
async def _ask_roles_price(reply: Reply, _: RoleMenu) -> None:
    require_manager(reply)
    await reply.form(form(reply.t("Sell a role that exists"), GoodForm(reply.chosen[0]), _price_field(reply.t)))


@handles(AddGood)
async def _ask_what(reply: Reply, pressed: AddGood) -> None:
    require_manager(reply)
    t = reply.t
    name = text_field("name", t("Name"), longest=_LONGEST_NAME)
    if pressed.is_role:
        await reply.form(form(t("Sell a new role"), GoodForm("role"), name, _price_field(t)))
    else:
        emoji = text_field("emoji", t("Emoji"), longest=_LONGEST_NAME)
        await reply.form(form(t("Add a badge"), GoodForm("badge"), emoji, name, _price_field(t)))


async def save_good(reply: Reply, submitted: GoodForm) -> None:
    typed, app = typed_fields(reply), reply.app
    price, item, name = parse_chips(typed["price"], allow_zero=True), submitted.item, tidy(typed["name"]) or None
    if item in ("role", "badge") and not (name and price):
        raise Refusal("It needs a name and a price.")
    if item == "badge":
        item = read_badge(typed["emoji"])
    elif item == "role":
        roles.require_manage_roles(reply)
        app.shop.check_room_for(reply.casino_id, item)
        item = str(await roles.make_role(reply, name or ""))
    elif item.isdecimal() and price:
        name = await _role_to_sell(reply, RoleId(int(item)))
    known = app.shop.stock(reply.casino_id).get(item)
    await app.shop.put_on_sale(reply.casino_id, Good(item, price, name or (known.name if known else None)))


async def _role_to_sell(reply: Reply, role_id: RoleId) -> str:
    """Gives its name. Raises Refusal unless the moderator and the bot may both hand it out, and it is safe."""
    role = await roles.check_safe(reply, role_id)
    roles.require_manage_roles(reply, role)
    if role_id == reply.settings.champion_role:
        raise Refusal("The champion's role cannot be for sale as well.")
    if roles.trouble_with(role.guild, await reply.app.honours.role(role_id)) is Trouble.CANNOT_GIVE_ROLE:
        raise Refusal("I cannot move {role}. I need Manage Roles, and a role of my own above it.", role=role.name)
    return role.name[:_LONGEST_NAME]
