"""What is said about a tournament outside its own message: its posts, and the sentences that both use."""

from bot.chat.announcements import Audience, Post, post_for
from bot.chat.layout.markup import dots, lines, link_to, small
from bot.locales import N_, Language
from bot.tournaments.hosted import CalledOff, CutMade, Hosted, SeatsReady, StartsSoon, TournamentNews
from domain.game.round import Game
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
    Reason.DECLINED: N_("The challenge was declined."),
    Reason.CHANNEL_BARRED: N_("The tournament is off for good: this server no longer allows tables in this channel."),
    Reason.STAKES_OFF: N_("The tournament is off for good: it has a stake, and this server no longer allows those."),
}


def field_text(t: Language, tournament: Tournament) -> str:
    played, joined = len(stages.who_played(tournament)), len(tournament.entrants)
    return t("{played} of {joined} entrants played", played=played, joined=joined)


def cut_rule(t: Language, game: Game) -> str:
    if game is Game.SHOWDOWN:
        return t("The top two of each table go on, with fresh stacks. A tie goes to who won more pots.")
    return t(
        "The top two of each table go on, with fresh stacks. A tie goes to who bet more, then to who joined first."
    )


def where_to_play(t: Language, tournament: Tournament, member: MemberId, *, has_left: bool) -> str:
    if (player := tournament.entrant(member)) is None:
        return t("You are not in this tournament.")
    scores = (score for stage in tournament.stages for heat in stage if heat.result for score in heat.result.scores)
    if (
        has_left
        or player.account in tournament.withdrawn
        or any(it.left and it.account == player.account for it in scores)
    ):
        return t("You have left the tournament.")
    heat = next((heat for heat in tournament.heats if player in tournament.seated(heat)), None)
    if heat and heat.is_in_play:
        return t("Your table is in {channel}.", channel=f"<#{heat.channel}>")
    if heat and heat.is_waiting:
        return t("Your table is not open yet. I will mention you when it is.")
    if heat and any(score.account == player.account for score in stages.going_on(tournament, heat)):
        return t("You are through. I will mention you when your next table is ready.")
    return t("You are out of this tournament. You can still watch its tables.")


def link_of(hosted: Hosted) -> str:
    return link_to(hosted.casino_id, hosted.channel_id, hosted.message_id)


@post_for.register
def _news(news: TournamentNews, audience: Audience) -> Post:
    t, everyone = audience.t, audience.mention(news.accounts)
    hosted = audience.bot.app.tournaments.registry.get(news.tournament_id)
    link = link_of(hosted) if hosted else f"<#{news.home}>"
    match news:
        case StartsSoon(starts_at):  # a date, because “in 10 minutes” would come to read “10 minutes ago”
            text = lines(
                "⏰ " + t("The tournament starts at {time}: {link}", time=f"<t:{round(starts_at)}:t>", link=link),
                everyone,
            )
        case SeatsReady(game, replayed):
            ready = N_("{names}, your table is ready. Tap **My cards** to play!")
            if game is not Game.SHOWDOWN:
                ready = N_("{names}, your table is ready. Place your bets!")
            again = t("Your last table was lost, so this heat starts afresh.") if replayed else ""
            way_back = (
                t("The standings are in {channel}.", channel=f"<#{news.home}>") if news.channel_id != news.home else ""
            )
            text = lines(t(ready, names=everyone), small(again, way_back))
        case CutMade(number, through):
            on, out = audience.mention(through), audience.mention(one for one in news.accounts if one not in through)
            text = lines(
                dots(
                    t("Table {number} has finished.", number=number),
                    on and t("{names}: you go on. I will mention you when your next table is ready.", names=on),
                ),
                out and t("{names}: you are out. Thanks for playing!", names=out),
                small(t("The standings are in {channel}.", channel=link)),
            )
        case CalledOff(reason):
            text = dots(t(REASONS[reason]), link)
        case _:
            won = N_("{names} share the win!") if news.accounts[1:] else N_("{names} wins the tournament!")
            text = f"🏆 {t(won, names=everyone)} {link}"
    return Post(news.channel_id, text)
