"""/blackjack night, and the buttons on a tournament's message."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from discord import ButtonStyle, app_commands

from bot.chat import permissions, threads
from bot.chat.answering import Advice, advises, handles
from bot.chat.buttons import Cancel
from bot.chat.forms import form, menu_field, text_field, typed_fields
from bot.chat.layout.components import Option, button
from bot.chat.layout.markup import lines, refusal_text
from bot.chat.reply import Reply
from bot.chat.slash import PACE_CHOICES, PACE_HELP, RULES_CHOICES, RULES_HELP, answered, blackjack, choices
from bot.chat.tables.finding import NoTable
from bot.chat.tournaments import buttons as b
from bot.chat.tournaments.messages import tournament_messages
from bot.chat.tournaments.times import STARTS_HELP, picked_start, suggest_start, time_menus
from bot.chat.tournaments.words import link_of, where_to_play
from bot.locales import N_
from bot.tournaments.hosted import Hosted
from bot.tournaments.tournaments import Venue
from domain.amounts import MAX_BET, parse_chips
from domain.game.round import Game, Pace
from domain.refusal import Refusal
from domain.tournament import sign_up
from domain.tournament.plan import CHIPS, LONGEST_TITLE, MOST_ROUNDS, Plan, make_plan, with_game, with_options
from domain.tournament.sign_up import Requester
from domain.tournament.typed_times import LONGEST_TEXT, Start

B = TypeVar("B", bound=b.TournamentButton)
TournamentHandler = Callable[[Reply, Hosted, B], Awaitable[None]]

_WEEKLY = "weekly"
_MOST_LINKS = 5


STAKE_HELP = N_("Each player's buy-in, which the winner takes; only where gifts are on")


@blackjack.command(name="night", description=N_("Hold a tournament, with chips of its own"))
@app_commands.describe(
    game=N_("Against the dealer, or against each other"),
    rounds=N_("How many rounds in each stage; 10 by default, or fewer against each other"),
    chips=N_("Each player's starting stack; 10,000 by default"),
    rules=RULES_HELP,
    pace=PACE_HELP,
    starts=N_("in 2h, 20:00 or fri 8pm chicago; without it, you press Start"),
    repeat=N_("For moderators: hold it again at the same local hour"),
    prize=N_("With Manage Server: chips for the winner's balance, if at least four play"),
    stake=STAKE_HELP,
    split=N_("Share the prize and the pot among the top three"),
    max_bet=N_("The largest bet"),
    hints=N_("Whether tables have a Hint button"),
    title=N_("What to call it"),
)
@app_commands.choices(
    game=choices(
        {
            Game.HOUSE: N_("house: everyone against the dealer"),
            Game.SHOWDOWN: N_("showdown: nearest to 21 takes the pot"),
            Game.BANK: N_("bank: take turns to be the banker"),
        }
    ),
    rules=RULES_CHOICES,
    pace=choices(PACE_CHOICES),
    repeat=choices({_WEEKLY: N_("weekly: every week")}),
)
@app_commands.autocomplete(starts=suggest_start)
@answered
async def open_night(
    reply: Reply,
    game: str = Game.HOUSE.value,
    rounds: app_commands.Range[int, 1, MOST_ROUNDS] | None = None,
    chips: str | None = None,
    rules: str | None = None,
    pace: str | None = None,
    starts: app_commands.Range[str, 1, LONGEST_TEXT] | None = None,
    repeat: str | None = None,
    prize: str | None = None,
    stake: str | None = None,
    split: bool = False,
    max_bet: str | None = None,
    hints: bool = True,
    title: app_commands.Range[str, 1, LONGEST_TITLE] | None = None,
) -> None:
    await hold(
        reply,
        None if starts is None else reply.app.tournaments.read_start(reply.casino_id, starts),
        game=Game(game),
        rounds=rounds,
        chips=CHIPS if chips is None else parse_chips(chips),
        rules=rules,
        pace=Pace(pace) if pace else None,
        prize=0 if prize is None else parse_chips(prize),
        weekly=repeat == _WEEKLY,
        stake=0 if stake is None else parse_chips(stake),
        split=split,
        max_bet=None if max_bet is None else parse_chips(max_bet),
        hints=hints,
        title=title,
    )


async def hold(reply: Reply, start: Start | None = None, title: str | None = None, **choices: Any) -> None:
    """Answer with a new lobby. `choices` are those of `make_plan`."""
    permissions.require_table_allowed(reply)
    if start:
        permissions.require_a_server(reply)
    organiser, manager = _asker(reply), permissions.is_manager(reply)
    plan = make_plan(
        reply.settings,
        start=start,
        title=_title(reply, title),
        moderator=organiser.moderator,
        manager=manager,
        **choices,
    )
    opening = reply.app.tournaments.announce(reply.id, venue(reply), organiser, plan, start.at if start else None)
    await tournament_messages(reply.bot).open(reply, opening)
    if start and threads.obstacle(reply):
        raise sign_up.one_table_only()  # the lobby stands, and its organiser learns of this in good time


def _title(reply: Reply, typed: str | None) -> str | None:
    if typed and not (permissions.is_moderator(reply) or (reply.settings.typed_names and permissions.may_speak(reply))):
        raise Refusal("You cannot type a title here. Leave it out.")
    return typed


def venue(reply: Reply) -> Venue:
    return Venue(reply.casino_id, reply.channel_id, reply.server_locale)


@advises(sign_up.OneTableOnly)
async def _why_no_threads(reply: Reply, _: Refusal) -> Advice:
    obstacle = threads.obstacle(reply)
    return refusal_text(reply.t, obstacle) if obstacle and not reply.in_a_chat else "", []


@advises(sign_up.AlreadyOrganising)
async def _where_it_is(reply: Reply, _: Refusal) -> Advice:
    return _point_to(reply, reply.app.tournaments.organised_by(reply.casino_id, reply.user_id))


@advises(NoTable)
async def _point_to_this_channels(reply: Reply, _: Refusal) -> Advice:
    return _point_to(reply, reply.app.tournaments.in_channel(reply.casino_id, reply.channel_id)[:_MOST_LINKS])


def _point_to(reply: Reply, lobbies: Sequence[Hosted]) -> Advice:
    for hosted in lobbies:  # its message may have been deleted, which only an edit reveals
        tournament_messages(reply.bot).of(hosted).check()
    return lines(*(reply.t("The tournament is here: {link}", link=link_of(hosted)) for hosted in lobbies)), []


def _asker(reply: Reply) -> Requester:
    return Requester(reply.user_id, permissions.is_moderator(reply))


def on_tournament(kind: type[B]) -> Callable[[TournamentHandler[B]], TournamentHandler[B]]:
    """Register the handler of a button on the tournament's own message. Unless it answers, the answer is the redraw."""

    def register(handler: TournamentHandler[B]) -> TournamentHandler[B]:
        @handles(kind)
        async def press(reply: Reply, pressed: B) -> None:
            hosted, messages = (
                reply.app.tournaments.by_id(reply.casino_id, pressed.tournament),
                tournament_messages(reply.bot),
            )
            if reply.is_on_a_private_screen:  # a question that it led to
                await handler(reply, hosted, pressed)
            elif hosted.tournament.is_over:  # which a bot without permissions can show only in answer to a press
                await messages.of(hosted).answer_press(reply)
            else:
                await messages.press(reply, hosted, handler(reply, hosted, pressed))

        return handler

    return register


@on_tournament(b.JoinButton)
async def _join(reply: Reply, hosted: Hosted, _: b.JoinButton) -> None:
    party, has_threads = reply.party_for(reply.interaction.user), threads.obstacle(reply) is None
    await reply.app.tournaments.join(reply.id, hosted, party, has_threads=has_threads)


@on_tournament(b.WithdrawButton)
async def _leave(reply: Reply, hosted: Hosted, _: b.WithdrawButton) -> None:
    await reply.app.tournaments.leave(reply.id, hosted, reply.user_id)


@on_tournament(b.StartButton)
async def _start(reply: Reply, hosted: Hosted, pressed: b.StartButton) -> None:
    t, tournament = reply.t, hosted.tournament
    if tournament.starts_at and not pressed.early:
        sign_up.check_may_arrange(tournament, _asker(reply))
        question = t("It is set for {date}. Play it now instead?", date=f"<t:{round(tournament.starts_at)}:F>")
        weekly = t("That week will then have no tournament.") if tournament.plan.weekly else None
        now = button(t("Start now"), b.StartButton(hosted.id, early=1), ButtonStyle.danger)
        await reply.private(lines(question, weekly), buttons=[now, button(t("Keep it"), Cancel())])
        return
    await reply.app.tournaments.start(reply.id, hosted, _asker(reply))
    if pressed.early:
        await reply.replace(t("The tournament has started."))


@on_tournament(b.GameButton)
async def _choose_game(reply: Reply, hosted: Hosted, pressed: b.GameButton) -> None:
    await reply.app.tournaments.replan(
        reply.id, hosted, _asker(reply), lambda plan: with_game(plan, pressed.game, reply.settings)
    )


@on_tournament(b.OptionsButton)
async def _ask_for_options(reply: Reply, hosted: Hosted, _: b.OptionsButton) -> None:
    sign_up.check_may_arrange(hosted.tournament, _asker(reply))
    t, plan = reply.t, hosted.tournament.plan
    cap, yes_no = (
        str(plan.terms.max_bet) if plan.terms.max_bet < MAX_BET else None,
        [Option("1", t("on")), Option("0", t("off"))],
    )
    fields = [
        text_field("title", t("Title"), longest=LONGEST_TITLE, required=False, default=plan.title),
        text_field("max_bet", t("The largest bet"), required=False, default=cap)
        if plan.game is not Game.SHOWDOWN
        else None,
        menu_field("hints", t("Hints"), yes_no, str(int(plan.hints))) if plan.game is Game.HOUSE else None,
        menu_field("split", t("Share winnings among the top three"), yes_no, str(int(plan.split))),
    ]
    await reply.form(form(t("Options"), b.OptionsForm(hosted.id), *fields))


@on_tournament(b.OptionsForm)
async def _set_options(reply: Reply, hosted: Hosted, _: b.OptionsForm) -> None:
    typed = typed_fields(reply)
    title, cap = _title(reply, typed["title"]), parse_chips(typed["max_bet"]) if typed["max_bet"].strip() else None

    def change(plan: Plan) -> Plan:
        hints, split = typed["hints"] or plan.hints, typed["split"] or plan.split
        return with_options(plan, title=title, max_bet=cap, hints=bool(int(hints)), split=bool(int(split)))

    await reply.app.tournaments.replan(reply.id, hosted, _asker(reply), change)


@on_tournament(b.RescheduleButton)
async def _ask_when(reply: Reply, hosted: Hosted, _: b.RescheduleButton) -> None:
    permissions.require_a_server(reply)
    sign_up.check_may_arrange(hosted.tournament, _asker(reply))
    t = reply.t
    this_week = t("This week only") if hosted.tournament.plan.weekly else None
    typed = text_field(
        "starts", t("Or type it"), this_week, longest=LONGEST_TEXT, required=False, placeholder=t(STARTS_HELP)
    )
    await reply.form(form(t("When does it start?"), b.RescheduleForm(hosted.id), *time_menus(reply), typed))


@on_tournament(b.RescheduleForm)
async def _move(reply: Reply, hosted: Hosted, _: b.RescheduleForm) -> None:
    await reply.app.tournaments.move(reply.id, hosted, _asker(reply), picked_start(reply, typed_fields(reply)).at)


@on_tournament(b.MyTableButton)
async def _my_table(reply: Reply, hosted: Hosted, _: b.MyTableButton) -> None:
    player, scores = hosted.tournament.entrant(reply.user_id), filter(None, reply.app.tournaments.scores(hosted))
    has_left = any(
        score.left and player and score.account == player.account for heat in scores for score in heat.scores
    )
    await reply.private(where_to_play(reply.t, hosted.tournament, reply.user_id, has_left=has_left))


@on_tournament(b.CallOffButton)
async def _ask_to_call_off(reply: Reply, hosted: Hosted, _: b.CallOffButton) -> None:
    t, danger = reply.t, ButtonStyle.danger
    sign_up.check_may_cancel(hosted.tournament, _asker(reply))
    if hosted.tournament.plan.weekly:
        answers = [
            button(t("This week only"), b.ConfirmCallOff(hosted.id, 0), danger),
            button(t("Every week"), b.ConfirmCallOff(hosted.id, 1), danger),
        ]
    else:
        answers = [button(t("Call it off"), b.ConfirmCallOff(hosted.id, 1), danger)]
    question = t("Call off this tournament? It will have no winner.")
    if hosted.tournament.staked and hosted.tournament.entrant(reply.user_id):
        question = lines(question, t("You are playing, so once a card has been dealt you lose your stake."))
    await reply.private(question, buttons=[*answers, button(t("Keep it"), Cancel())])


@handles(b.ConfirmCallOff)
async def _call_off(reply: Reply, pressed: b.ConfirmCallOff) -> None:
    hosted = reply.app.tournaments.by_id(reply.casino_id, pressed.tournament)
    await reply.app.tournaments.cancel(reply.id, hosted, _asker(reply), for_good=bool(pressed.for_good))
    await reply.replace(reply.t("The tournament has been called off."))
