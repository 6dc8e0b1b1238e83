"""Sentences about a tournament that more than one message uses."""

from bot.chat.base_client import BaseClient
from bot.locales import N_, Language, choose
from bot.tournaments.night import Night
from domain.ids import MemberId
from domain.tournament import stages
from domain.tournament.state import Reason, Tournament

REASONS = {
    Reason.CANCELLED: N_("The tournament has been called off."),
    Reason.NEVER_STARTED: N_("The tournament is off: half an hour went by with no newcomer and no start."),
    Reason.TOO_FEW: N_("The tournament is off: too few had joined by the starting time."),
    Reason.MISSED: N_("The tournament is off: I was offline at the starting time. Sorry."),
    Reason.NO_TABLE: N_("The tournament is off: this channel's table stayed in use, and I could not start a thread."),
    Reason.TABLE_LOST: N_("The tournament is off: I twice lost a table to a deleted thread or a missing permission."),
    Reason.NOBODY_PLAYED: N_("The tournament has no winner, because nobody who stayed to the end had played."),
}


def language_of(bot: BaseClient, night: Night) -> Language:
    return choose(bot.app.casinos.settings(night.casino_id).language, night.locale)


def link_to(night: Night) -> str:
    return f"https://discord.com/channels/{night.casino_id}/{night.channel_id}/{night.message_id or ''}"


def field_text(t: Language, tournament: Tournament) -> str:
    played, joined = len(stages.who_played(tournament)), len(tournament.entrants)
    return t("{played} of {joined} entrants played", played=played, joined=joined)


def cut_rule(t: Language) -> str:
    return t(
        "The top two of each table go on, with fresh stacks. A tie goes to who bet more, then to who joined first."
    )


def where_to_play(t: Language, tournament: Tournament, member: MemberId) -> str:
    if (player := tournament.entrant(member)) is None:
        return t("You are not in this tournament.")
    heat = next((heat for heat in tournament.heats if player in tournament.seated(heat)), None)
    if heat and heat.is_in_play:
        return t("Your table is in {channel}.", channel=f"<#{heat.channel}>")
    if heat and heat.is_waiting:
        return t("Your table is not open yet. I will mention you when it is.")
    if heat and any(score.account == player.account for score in stages.going_on(tournament, heat)):
        return t("You are through. I will mention you when your next table is ready.")
    return t("You are out of this tournament. You can still watch its tables.")
