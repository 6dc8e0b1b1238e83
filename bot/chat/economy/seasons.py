"""/casino season."""

from bot.chat.buttons import Button
from bot.chat.economy.announcer import announcer_of
from bot.chat.economy.layout import waiting_for_hands
from bot.chat.groups import casino
from bot.chat.layout.components import Component
from bot.chat.layout.controls import confirmation
from bot.chat.layout.markup import lines, small
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.economy.seasons import Outdated, SeasonEnd
from bot.locales import N_


class ConfirmSeason(Button, frozen=True, tag="season"):
    season: int
    starting_chips: int


@casino.command(description=N_("End the season: archive the standings and reset every balance"))
@answered
async def season(reply: Reply) -> None:
    require_manager(reply)
    question, buttons = await _question(reply)
    await reply.private(question, buttons=buttons)


async def _question(reply: Reply) -> tuple[str, list[Component]]:
    end = await reply.app.seasons.propose_end(reply.casino_id)
    question = reply.t(
        "End season {season}? The standings are archived, the winners are announced here, and **every balance becomes "
        "{chips}**. Undealt bets are handed back first, and dealt hands are played out.",
        season=end.season,
        chips=end.starting_chips,
    )
    return question, confirmation(reply.t, ConfirmSeason(*end))


@handles(ConfirmSeason)
async def confirm_season(reply: Reply, press: ConfirmSeason) -> None:
    require_manager(reply)
    t, shown, announcer = reply.t, SeasonEnd(press.season, press.starting_chips), announcer_of(reply.bot)
    try:
        waiting = await reply.app.seasons.end(reply.member, shown, reply.channel_id, reply.id)
    except Outdated:
        question, buttons = await _question(reply)
        await reply.replace(lines(t("That question was out of date, so nothing was done."), question), buttons)
        return
    archive = small(t("Its standings are kept: see /leaderboard, with the period “Last season”."))
    await reply.replace(
        lines(t("Season {season} is over.", season=shown.season), waiting_for_hands(t, waiting), archive)
    )
    if waiting:
        announcer.announce_after_last_hand(reply.casino_id, shown.season)
    elif troubles := await announcer.announce_now(reply.casino_id, t):
        await reply.private(lines(*troubles))
