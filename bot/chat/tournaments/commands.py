"""/blackjack night, and the buttons on a tournament's message."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from discord import ButtonStyle, app_commands

from bot.chat import permissions, threads
from bot.chat.answering import Advice, advises
from bot.chat.buttons import Cancel
from bot.chat.forms import typed_fields
from bot.chat.groups import blackjack
from bot.chat.layout.components import button
from bot.chat.layout.markup import lines, refusal_text
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import PACE_CHOICES, PACE_HELP, RULES_CHOICES, RULES_HELP, answered, choices
from bot.chat.tables.finding import NoTable
from bot.chat.tournaments import buttons as b
from bot.chat.tournaments.layout import STARTS_FIELD, reschedule_form
from bot.chat.tournaments.messages import tournament_messages
from bot.chat.tournaments.words import link_to, where_to_play
from bot.locales import N_
from bot.tournaments.night import Night
from domain.amounts import parse_chips
from domain.game.round import Pace
from domain.refusal import Refusal
from domain.tournament import sign_up
from domain.tournament.plan import CHIPS, MOST_ROUNDS, ROUNDS, make_plan
from domain.tournament.schedule import LONGEST_TEXT
from domain.tournament.sign_up import Requester

B = TypeVar("B", bound=b.TournamentButton)
NightHandler = Callable[[Reply, Night], Awaitable[None]]

_WEEKLY = "weekly"
_MOST_LINKS = 5


@blackjack.command(name="night", description=N_("Hold a tournament, with chips of its own"))
@app_commands.describe(
    rounds=N_("How many rounds in each stage; 10 by default"),
    chips=N_("Each player's starting stack; 10,000 by default"),
    rules=RULES_HELP,
    pace=PACE_HELP,
    starts=N_("in 2h, 20:00 or fri 8pm; without it, you press Start"),
    repeat=N_("For moderators: hold it again at the same local hour"),
    prize=N_("With Manage Server: chips for the winner's balance, if at least four play"),
)
@app_commands.choices(
    rules=RULES_CHOICES, pace=choices(PACE_CHOICES), repeat=choices({_WEEKLY: N_("weekly: every week")})
)
@answered
async def open_night(
    reply: Reply,
    rounds: app_commands.Range[int, 1, MOST_ROUNDS] = ROUNDS,
    chips: str | None = None,
    rules: str | None = None,
    pace: str | None = None,
    starts: app_commands.Range[str, 1, LONGEST_TEXT] | None = None,
    repeat: str | None = None,
    prize: str | None = None,
) -> None:
    permissions.require_table_allowed(reply)
    organiser = _asker(reply)
    starts_at = None if starts is None else await reply.app.tournaments.read_start(reply.casino_id, starts)
    plan = make_plan(
        reply.settings,
        rounds=rounds,
        chips=CHIPS if chips is None else parse_chips(chips),
        rules=rules,
        pace=Pace(pace) if pace else None,
        prize=0 if prize is None else parse_chips(prize),
        starts_at=starts_at,
        weekly=repeat == _WEEKLY,
        moderator=organiser.moderator,
        manager=permissions.is_manager(reply),
    )
    announced = await reply.app.tournaments.announce(
        reply.id, reply.casino_id, reply.channel_id, reply.server_locale, organiser, plan, starts_at
    )
    await tournament_messages(reply.bot).of(announced).show_afresh(reply)
    if starts_at and threads.obstacle(reply):
        raise sign_up.one_table_only()  # the lobby stands, and its organiser learns of this in good time


@advises(sign_up.OneTableOnly)
async def _why_no_threads(reply: Reply, _: Refusal) -> Advice:
    obstacle = threads.obstacle(reply)
    return refusal_text(reply.t, obstacle) if obstacle else "", []


@advises(sign_up.AlreadyOrganising)
async def _where_it_is(reply: Reply, _: Refusal) -> Advice:
    return _point_to(reply, reply.app.tournaments.organised_by(reply.casino_id, reply.user_id))


@advises(NoTable)
async def _point_to_this_channels(reply: Reply, _: Refusal) -> Advice:
    return _point_to(reply, reply.app.tournaments.in_channel(reply.casino_id, reply.channel_id)[:_MOST_LINKS])


def _point_to(reply: Reply, nights: Sequence[Night]) -> Advice:
    for night in nights:  # its message may have been deleted, which only an edit reveals
        tournament_messages(reply.bot).of(night).check()
    return lines(*(reply.t("The tournament is here: {link}", link=link_to(night)) for night in nights)), []


def _asker(reply: Reply) -> Requester:
    return Requester(reply.user_id, permissions.is_moderator(reply))


def _on_night(kind: type[B]) -> Callable[[NightHandler], NightHandler]:
    """Register the handler of a button on the tournament's own message."""

    def register(handler: NightHandler) -> NightHandler:
        @handles(kind)
        async def press(reply: Reply, pressed: B) -> None:
            night = reply.app.tournaments.by_id(reply.casino_id, pressed.tournament)
            # A bot that has lost its permissions can show how the tournament ended only in answer to a press.
            await (_show if night.tournament.is_over else handler)(reply, night)

        return handler

    return register


async def _show(reply: Reply, night: Night) -> None:
    await tournament_messages(reply.bot).of(night).show_press(reply)


@_on_night(b.JoinButton)
async def _join(reply: Reply, night: Night) -> None:
    await reply.app.tournaments.join(reply.id, night, reply.member, has_threads=threads.obstacle(reply) is None)
    await _show(reply, night)


@_on_night(b.WithdrawButton)
async def _leave(reply: Reply, night: Night) -> None:
    await reply.app.tournaments.leave(reply.id, night, reply.user_id)
    await _show(reply, night)


@_on_night(b.StartButton)
async def _start(reply: Reply, night: Night) -> None:
    await reply.app.tournaments.start(reply.id, night, _asker(reply))
    await _show(reply, night)


@_on_night(b.RescheduleButton)
async def _ask_when(reply: Reply, night: Night) -> None:
    sign_up.check_may_arrange(night.tournament, _asker(reply))
    await reply.form(reschedule_form(reply.t, night, reply.settings.timezone))


@_on_night(b.RescheduleForm)
async def _move(reply: Reply, night: Night) -> None:
    await reply.app.tournaments.move(reply.id, night, _asker(reply), typed_fields(reply)[STARTS_FIELD])
    await _show(reply, night)


@_on_night(b.MyTableButton)
async def _my_table(reply: Reply, night: Night) -> None:
    await reply.private(where_to_play(reply.t, night.tournament, reply.user_id))


@_on_night(b.CallOffButton)
async def _ask_to_call_off(reply: Reply, night: Night) -> None:
    t, danger = reply.t, ButtonStyle.danger
    sign_up.check_may_cancel(night.tournament, _asker(reply))
    if night.tournament.plan.weekly:
        answers = [
            button(t("This week only"), b.ConfirmCallOff(night.id, 0), danger),
            button(t("Every week"), b.ConfirmCallOff(night.id, 1), danger),
        ]
    else:
        answers = [button(t("Call it off"), b.ConfirmCallOff(night.id, 1), danger)]
    question = t("Call off this tournament? It will have no winner.")
    await reply.private(question, buttons=[*answers, button(t("Keep it"), Cancel())])


@handles(b.ConfirmCallOff)
async def _call_off(reply: Reply, pressed: b.ConfirmCallOff) -> None:
    night = reply.app.tournaments.by_id(reply.casino_id, pressed.tournament)
    await reply.app.tournaments.cancel(reply.id, night, _asker(reply), for_good=bool(pressed.for_good))
    await reply.replace(reply.t("The tournament has been called off."))
