"""The picture of a finished tournament."""

from bot.art.scenes import Place
from bot.chat.tournaments.words import field_text
from bot.locales import Language
from bot.runtime.workers import Worker
from bot.tournaments.night import Night
from domain.refusal import Refusal
from domain.tournament import stages


async def podium_picture(worker: Worker, t: Language, night: Night) -> bytes | None:
    """None if the worker is too busy: the words say it all."""
    tournament = night.tournament
    players = tournament.players
    places = [Place(score.place, players[score.account].name, score.chips) for score in stages.podium(tournament)]
    try:
        return await worker.run(night.casino_id, _draw, t("Blackjack night"), field_text(t, tournament), places)
    except Refusal:
        return None


def _draw(title: str, subtitle: str, places: list[Place]) -> bytes:
    from bot.art.honours import draw_podium  # Pillow is loaded only once a picture is wanted

    return draw_podium(title, subtitle, places)
