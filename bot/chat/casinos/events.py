"""The panel's page of events: tournaments that are set for a time, once or every week."""

from discord import ButtonStyle

from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.forms import form, menu_field, text_field, typed_fields
from bot.chat.layout.components import Component, Option, button
from bot.chat.layout.markup import dots, lines, plain, small
from bot.chat.permissions import require_manager, require_table_allowed
from bot.chat.reply import Reply
from bot.chat.tournaments.commands import hold
from bot.chat.tournaments.times import picked_start, time_menus
from bot.chat.tournaments.words import link_of
from domain.amounts import parse_chips
from domain.tournament.plan import LONGEST_TITLE

_MOST_LISTED = 10


class NewEvent(Button, frozen=True, tag="event"):
    pass


class EventForm(Button, frozen=True, tag="eventform"):
    pass


async def page(reply: Reply) -> tuple[str, list[Component]]:
    t, listed = reply.t, []
    for hosted in reply.app.tournaments.registry.all(reply.casino_id):
        if (starts_at := hosted.tournament.starts_at) and not hosted.tournament.is_over:
            plan = hosted.tournament.plan
            title, weekly = plain(plan.title or t("Blackjack night")), t("every week") if plan.weekly else None
            listed.append("- " + dots(title, f"<t:{round(starts_at)}:F>", weekly, link_of(hosted)))
    text = lines(
        f"### {t('Events')}",
        t("A tournament can start by itself, once or every week, with a prize. It is held in this channel."),
        *listed[:_MOST_LISTED],
        small(t("Its own message has buttons to change the game or the time, or to call it off.")),
    )
    return text, [button(t("New event"), NewEvent(), ButtonStyle.primary)]


@handles(NewEvent)
async def _ask(reply: Reply, _: NewEvent) -> None:
    require_manager(reply)
    require_table_allowed(reply)
    t = reply.t
    fields = (
        text_field("title", t("Title"), longest=LONGEST_TITLE, required=False),
        *time_menus(reply),
        menu_field("repeat", t("Repeat"), [Option("once", t("Once")), Option("weekly", t("Every week"))], "once"),
        text_field("prize", t("Prize"), t("Chips for the winner's balance, if at least four play"), required=False),
    )
    await reply.form(form(t("New event"), EventForm(), *fields))


@handles(EventForm)
async def _hold(reply: Reply, _: EventForm) -> None:
    require_manager(reply)
    typed = typed_fields(reply)
    prize = parse_chips(typed["prize"], allow_zero=True) if typed["prize"].strip() else 0
    await hold(reply, picked_start(reply, typed), typed["title"], prize=prize, weekly=typed["repeat"] == "weekly")
