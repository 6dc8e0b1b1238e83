"""Posting in the channel something that a member was shown in private."""

from collections.abc import Sequence

from bot.art.scenes import Seat
from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.coach.buttons import OpenChallenge, ShareChallenge, ShareRound, ShareStats
from bot.chat.coach.challenge import score_text, title_text
from bot.chat.coach.history import heading_text, other_wagers_text, played_hands, round_cards_text
from bot.chat.coach.stats import rate_text
from bot.chat.layout.components import Attachment, Component, button
from bot.chat.layout.markup import bold, dots, lines
from bot.chat.layout.rules import rules_name
from bot.chat.permissions import require_may_speak
from bot.chat.reply import Reply
from domain.refusal import Refusal
from domain.table.round_view import dealer_view


@handles(ShareChallenge)
async def _share_challenge(reply: Reply, press: ShareChallenge) -> None:
    _require_may_share(reply, picture=False)
    t, result = reply.server_language, await reply.app.challenge.result(reply.member, press.day)
    title = title_text(t, result.attempt, await reply.app.casinos.calendar(reply.casino_id))
    text = lines(dots(bold(reply.member.name), title), score_text(t, result))
    await _share(reply, press, text, buttons=[button(t("Take the challenge"), OpenChallenge())])


@handles(ShareRound)
async def _share_round(reply: Reply, press: ShareRound) -> None:
    _require_may_share(reply, picture=True)
    t, name = reply.server_language, reply.member.name
    played = await reply.app.past_play.round(reply.member, press.play)
    round = played.record.as_it_ended(played.rules)
    caption = dots(rules_name(t, played.rules), t("a bet behind") if played.backing else None)
    seat = Seat(name, played_hands(played, round), played.bet, net=played.net)
    picture = await reply.app.past_play.round_picture(reply.member, caption, dealer_view(round), seat)
    said = lines(dots(bold(name), heading_text(t, played)), other_wagers_text(t, played, round))
    await _share(reply, press, said, Attachment("round.jpg", picture, round_cards_text(t, played, round, name)))


@handles(ShareStats)
async def _share_stats(reply: Reply, press: ShareStats) -> None:
    _require_may_share(reply, picture=True)
    t, name = reply.server_language, reply.member.name
    record, form, _ = await reply.app.past_play.stats(reply.member, reply.member, with_chart=False)
    tally = record.tally
    figures = [
        (t("Net"), t.signed(tally.net)),
        (t("Hands"), t.number(tally.hands)),
        (t("Win rate"), rate_text(t, tally.wins, tally.hands)),
        (t("Accuracy"), rate_text(t, form.decisions - form.mistakes, form.decisions)),
        (t("Biggest win"), t.number(tally.biggest_win)),
        (t("Best streak"), t.number(tally.best_streak)),
    ]
    subtitle = t("Blackjack record")
    picture = await reply.app.past_play.stats_picture(reply.member, subtitle, figures, record)
    described = dots(name, subtitle, *(f"{label} {value}" for label, value in figures))
    await _share(reply, press, t("Statistics of {name}", name=bold(name)), Attachment("stats.jpg", picture, described))


def _require_may_share(reply: Reply, *, picture: bool) -> None:
    require_may_speak(reply)
    member, bot = reply.interaction.permissions, reply.interaction.app_permissions
    if picture and not reply.in_a_chat and not all(held.administrator or held.attach_files for held in (member, bot)):
        raise Refusal("To share a picture here, you and I both need the Attach Files permission.")


async def _share(
    reply: Reply, press: Button, text: str, picture: Attachment | None = None, buttons: Sequence[Component] = ()
) -> None:
    reply.app.coach.count_share(reply.member, press.id)
    await reply.public(text, buttons, picture)
