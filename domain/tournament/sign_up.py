"""Before the first card: joining, leaving, and what the organiser may do."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from domain.casino_settings import CasinoSettings
from domain.game.rules import SEATS
from domain.ids import MemberId
from domain.names import distinct_name
from domain.refusal import Refusal
from domain.table.closing import FORGOTTEN
from domain.table.state import Player
from domain.tournament.plan import Plan, under
from domain.tournament.stages import begin_stage
from domain.tournament.state import MOST_PLAYERS, Phase, Reason, Reminder, Tournament
from domain.tournament.typed_times import MOST_DAYS_AHEAD

LOBBY_SECONDS = 30 * 60
CHALLENGE_SECONDS = 2 * 60
REMINDER_SECONDS = 10 * 60
LATEST_START_SECONDS = 15 * 60
MOST_A_SERVER = 20
"""Tournaments that are to come or in play. Moderators may add as many again, so that members cannot crowd them out."""


class Requester(NamedTuple):
    member: MemberId
    moderator: bool


class AlreadyOrganising(Refusal):
    pass


class OneTableOnly(Refusal):
    """Sign-up has stopped at one table, because threads cannot be made."""


def check_room_for_another(others: Iterable[Tournament], asker: Requester) -> None:
    organisers = [other.organiser for other in others if not (other.is_over or other.plan.duel)]
    if asker.member in organisers and not asker.moderator:
        raise AlreadyOrganising("You are organising a tournament already. Let it finish, or press Cancel on it.")
    if len(organisers) >= MOST_A_SERVER * (2 if asker.moderator else 1):
        raise Refusal("This server has {count} tournaments on, which is the limit.", count=len(organisers))


def open_sign_up(plan: Plan, organiser: MemberId | None, starts_at: float | None, now: float) -> Tournament:
    tournament = Tournament(plan=plan, organiser=organiser, gives_up_at=now + LOBBY_SECONDS)
    return tournament if starts_at is None else _scheduled(tournament, starts_at, now)


def challenge(plan: Plan, challenger: Player, challenged: MemberId | None, now: float) -> Tournament:
    """A duel's sign-up, which has its challenger in it already."""
    if challenged == challenger.member:
        raise Refusal("You cannot duel yourself. Choose another member.")
    return Tournament(
        plan=plan,
        organiser=challenger.member,
        gives_up_at=now + CHALLENGE_SECONDS,
        entrants=(challenger,),
        challenged=challenged,
    )


def check_free_to_duel(others: Iterable[Tournament], member: MemberId) -> None:
    if any(other.plan.duel and not other.is_over and other.entrant(member) for other in others):
        raise Refusal("You have a duel on already. Finish it, or let the challenge lapse.")


def accept(duel: Tournament, player: Player, now: float) -> Tournament:
    _require_open_challenge(duel, now)
    if player.member == duel.organiser:
        raise Refusal("This is your own challenge. Someone else has to accept it.")
    if duel.challenged not in (None, player.member):
        raise Refusal("This challenge is for someone else. Make your own with /blackjack duel.")
    return _begin(join(duel, player, now, has_threads=False))


def decline(duel: Tournament, member: MemberId, now: float) -> Tournament:
    """For the member who was challenged, or a challenger who takes it back."""
    _require_open_challenge(duel, now)
    if member not in (duel.challenged, duel.organiser):
        raise Refusal("This challenge is for someone else. Make your own with /blackjack duel.")
    return duel.called_off(Reason.CANCELLED if member == duel.organiser else Reason.DECLINED, now)


def _require_open_challenge(duel: Tournament, now: float) -> None:
    if duel.phase is not Phase.SIGN_UP or not duel.plan.duel or now >= (duel.gives_up_at or 0):
        raise Refusal("That challenge is no longer open. Make a new one with /blackjack duel.")


def replan(tournament: Tournament, asker: Requester, change: Callable[[Plan], Plan]) -> Tournament:
    check_may_arrange(tournament, asker)
    plan = change(tournament.plan)
    if plan.split != tournament.plan.split and plan.stake and tournament.entrants[1:]:
        raise Refusal("Others have joined for this stake, so how the pot is shared cannot change now.")
    return replace(tournament, plan=plan)


def under_settings(
    tournament: Tournament, settings: CasinoSettings, place: Collection[int] | None, now: float
) -> Tournament:
    """A lobby keeps to the server's present settings, or ends. `place` is its channel, and those that it is in."""
    if tournament.phase is not Phase.SIGN_UP:
        return tournament
    plan = tournament.plan
    if settings.channels and place and not set(place).intersection(settings.channels):
        return replace(tournament, plan=replace(plan, weekly=None)).called_off(Reason.CHANNEL_BARRED, now)
    if plan.stake and not settings.transfers:
        return replace(tournament, plan=replace(plan, weekly=None)).called_off(Reason.STAKES_OFF, now)
    if plan.weekly and plan.weekly.at > now + 2 * MOST_DAYS_AHEAD * 86_400:  # it was set under a wrong clock
        plan = replace(plan, weekly=(week := plan.weekly.next_after(now)))
        tournament = _scheduled(tournament, week.at, now)
    return replace(tournament, plan=under(plan, settings))


def next_week(ended: Tournament, now: float) -> Tournament | None:
    """The tournament that follows a weekly one. Moving or starting that one early has not shifted the series."""
    if ended.plan.weekly is None:
        return None
    weekly = ended.plan.weekly.following(now)
    return open_sign_up(replace(ended.plan, weekly=weekly), ended.organiser, weekly.at, now)


def _scheduled(tournament: Tournament, starts_at: float, now: float) -> Tournament:
    remind_at = starts_at - min(REMINDER_SECONDS, (starts_at - now) / 2)
    return replace(tournament, starts_at=starts_at, remind_at=remind_at, gives_up_at=None, notices=())


def _require_sign_up(tournament: Tournament) -> None:
    if tournament.is_over:
        raise over()
    if tournament.phase is not Phase.SIGN_UP:
        raise Refusal("The tournament has started already.")


def _require_organiser(tournament: Tournament, asker: Requester) -> None:
    if not (asker.moderator or asker.member == tournament.organiser):
        raise Refusal("Only the organiser or a moderator can start, move or cancel this tournament.")


def over() -> Refusal:
    return Refusal("That tournament is over. Hold another with /blackjack night.")


def one_table_only() -> Refusal:
    return OneTableOnly("Sign-up stops at {seats} here, because more tables would need threads.", seats=SEATS)


def join(tournament: Tournament, player: Player, now: float, *, has_threads: bool) -> Tournament:
    _require_sign_up(tournament)
    entrants = tournament.entrants
    if any(entrant.account == player.account for entrant in entrants):
        raise Refusal("You have joined already.")
    if len(entrants) >= MOST_PLAYERS:
        raise Refusal("This tournament is full: {most} have joined.", most=MOST_PLAYERS)
    if len(entrants) >= SEATS and not has_threads:
        raise one_table_only()
    player = replace(player, name=distinct_name(player.name, [entrant.name for entrant in entrants]))
    gives_up_at = now + LOBBY_SECONDS if tournament.starts_at is None else None
    return replace(tournament, entrants=(*entrants, player), gives_up_at=gives_up_at)


def leave(tournament: Tournament, member: MemberId) -> Tournament:
    _require_sign_up(tournament)
    if tournament.entrant(member) is None:
        raise Refusal("You have not joined this tournament.")
    return withdraw(tournament, member)


def withdraw(tournament: Tournament, member: MemberId) -> Tournament:
    """Take a member out, at any time."""
    if (player := tournament.entrant(member)) is None or tournament.is_over:
        return tournament
    if tournament.phase is Phase.SIGN_UP and tournament.plan.duel:  # the challenge lapses
        return replace(tournament, entrants=(), gives_up_at=0)
    if tournament.phase is Phase.SIGN_UP:
        return replace(tournament, entrants=tuple(other for other in tournament.entrants if other != player))
    return replace(tournament, withdrawn=tournament.withdrawn | {player.account})


def forget(tournament: Tournament, member: MemberId) -> Tournament:
    """Take a member out, and wipe their name and ID."""
    tournament = withdraw(tournament, member)
    entrants = (
        Player(None, each.account, FORGOTTEN) if each.member == member else each for each in tournament.entrants
    )
    organiser = None if tournament.organiser == member else tournament.organiser
    if tournament.challenged == member:  # or anyone could accept
        tournament = replace(tournament, challenged=None, gives_up_at=0 if tournament.gives_up_at else None)
    return replace(tournament, entrants=tuple(entrants), organiser=organiser)


def check_may_arrange(tournament: Tournament, asker: Requester) -> None:
    _require_sign_up(tournament)
    _require_organiser(tournament, asker)


def start(tournament: Tournament, asker: Requester) -> Tournament:
    check_may_arrange(tournament, asker)
    if len(tournament.entrants) < (needed := tournament.plan.fewest_players):
        raise Refusal("A tournament needs at least {needed} players.", needed=needed)
    return _begin(tournament)


def _begin(tournament: Tournament) -> Tournament:
    playing = replace(tournament, phase=Phase.PLAYING, remind_at=None, gives_up_at=None, notices=())
    return begin_stage(playing, list(tournament.players))


def move(tournament: Tournament, asker: Requester, starts_at: float, now: float) -> Tournament:
    check_may_arrange(tournament, asker)
    return _scheduled(tournament, starts_at, now)


def check_may_cancel(tournament: Tournament, asker: Requester) -> None:
    if tournament.is_over:
        raise over()
    _require_organiser(tournament, asker)
    if tournament.phase is Phase.PLAYING and not asker.moderator:
        raise Refusal("The tournament has begun, so only a moderator can call it off.")


def cancel(
    tournament: Tournament, asker: Requester, now: float, *, for_good: bool = True, dealt: bool = False
) -> Tournament:
    """A weekly one comes back unless it is `for_good`. An entrant who does it once cards are `dealt` forfeits."""
    check_may_cancel(tournament, asker)
    plan = replace(tournament.plan, weekly=None) if for_good else tournament.plan
    player = tournament.entrant(asker.member) if dealt else None
    return replace(tournament, plan=plan, forfeited=player.account if player else None).called_off(
        Reason.CANCELLED, now
    )


def keep_time(tournament: Tournament, now: float) -> Tournament:
    """Do what the clock asks of a lobby."""
    starts_at = tournament.starts_at
    if starts_at is None:
        is_idle = tournament.gives_up_at is not None and now >= tournament.gives_up_at
        return tournament.called_off(Reason.NEVER_STARTED, now) if is_idle else tournament
    if now > starts_at + LATEST_START_SECONDS:
        return tournament.called_off(Reason.MISSED, now)
    if now >= starts_at:
        is_enough = len(tournament.entrants) >= tournament.plan.fewest_players
        return _begin(tournament) if is_enough else tournament.called_off(Reason.TOO_FEW, now)
    if tournament.remind_at is not None and now >= tournament.remind_at:
        return replace(tournament, remind_at=None, notices=(Reminder(starts_at),))
    return tournament
