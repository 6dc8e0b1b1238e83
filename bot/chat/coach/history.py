"""/history: a member's rounds, card by card."""

from discord import app_commands
from msgspec.structs import replace

from bot.chat.answering import handles
from bot.chat.coach.buttons import HistoryPage, OpenHistory, OpenPractice, ShareRound
from bot.chat.coach.questions import note_text
from bot.chat.layout.components import Component, button, pager, row
from bot.chat.layout.hands import GAME_NAMES, MOVES, cards_text, hand_text
from bot.chat.layout.markup import LONGEST_MESSAGE, bold, countdown, dots, length, lines, small
from bot.chat.layout.rules import hit_name, rules_name, side_bet_name
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.locales import N_, Language
from domain.coach.verdicts import Played, Review
from domain.game.cards import total
from domain.game.round import Game, Round
from domain.game.versus import Bank, VersusRound
from domain.table.round_view import HandView, dealer_view, opened_against, settled_hands, versus_hand

_MOST_NOTES = 3


@app_commands.command(description=N_("Your recent rounds, card by card, with the coach's notes"))
@answered
async def history(reply: Reply) -> None:
    await open_history(reply, OpenHistory())


@handles(OpenHistory)
async def open_history(reply: Reply, _: OpenHistory) -> None:
    text, buttons = await _page(reply, 0)
    await reply.private(text, buttons=buttons)


@handles(HistoryPage)
async def _turn_page(reply: Reply, press: HistoryPage) -> None:
    await reply.replace(*await _page(reply, press.page))


async def _page(reply: Reply, number: int) -> tuple[str, list[Component]]:
    await reply.after_the_reveal()
    t, page = reply.t, await reply.app.past_play.page(reply.member, number)
    if not page.reviews:
        return t("{name} has played no hands here yet.", name=bold(reply.member.name)), []
    shares = [
        button(t("Share {number}", number=place), ShareRound(review.played.id))
        for place, review in enumerate(page.reviews, start=1)
        if review.played.record.game is Game.HOUSE
    ]
    onward = pager(t, HistoryPage, page=page.number, more=page.more)
    erred = any(decision.mistake for review in page.reviews for decision in review.decisions)
    if erred and not await reply.app.past_play.is_on_break(reply.member):
        onward.append(button(t("Practice"), OpenPractice()))
    return history_text(t, page.reviews), [row(buttons) for buttons in (shares, onward) if buttons]


def history_text(t: Language, reviews: list[Review]) -> str:
    """The cheapest notes are left out if long rounds would not fit a message."""
    for notes in range(_MOST_NOTES, -1, -1):
        rounds = (_round_text(t, place, review, notes) for place, review in enumerate(reviews, start=1))
        text = lines(f"### {t('Your recent rounds')}", "\n\n".join(rounds))
        if length(text) <= LONGEST_MESSAGE:
            break
    return text


def _round_text(t: Language, place: int, review: Review, most_notes: int) -> str:
    played, round = review.played, review.played.record.as_it_ended(review.played.rules)
    if isinstance(round, VersusRound):
        return _versus_text(t, place, played, round)
    noted = sorted((decision for decision in review.decisions if decision.cost), key=lambda decision: -decision.cost)
    by_clock = ", ".join(dict.fromkeys(t(MOVES[move]) for move in played.moves_by_clock))
    return lines(
        f"`{place}` {dots(heading_text(t, played), rules_name(t, played.rules))}",
        round_cards_text(t, played, round),
        other_wagers_text(t, played, round),
        "⏱️ " + t("Played for you, so not judged: {moves}", moves=by_clock) if by_clock else None,
        *(note_text(t, decision) for decision in noted[:most_notes]),
    )


def _versus_text(t: Language, place: int, played: Played, round: VersusRound) -> str:
    """The others' hands are given only as far as they were shown."""
    [own] = played_hands(played, round)
    others = [
        hand_text(t, versus_hand(round, box), {}, final=True) for box in range(len(round.boxes)) if box != played.box
    ]
    if isinstance(round, Bank) and played.box != round.banker:
        then = opened_against(round, played.box)
        others = [dots(t("banker"), others[-1], None if then is None else t("opened against {points}", points=then))]
    stake = t("bet {chips}", chips=played.bet) if played.bet else t("banker")
    heading = dots(
        f"**{t.signed(played.net)}**", stake, countdown(played.at), t(GAME_NAMES[round.game]), t("tournament chips")
    )
    return lines(f"`{place}` {heading}", t("You: {hand}", hand=hand_text(t, own, {})), small(t("Against:"), *others))


def heading_text(t: Language, played: Played) -> str:
    bet = t("{chips} behind", chips=played.bet) if played.backing else t("bet {chips}", chips=played.bet)
    return dots(f"**{t.signed(played.net)}**", bet, countdown(played.at))


def round_cards_text(t: Language, played: Played, round: Round, name: str | None = None) -> str:
    """With a name it is a picture's alt text, which has no markup."""
    hands = [hand_text(t, hand, {}) for hand in played_hands(played, round)]
    if played.backing:
        hands = [t("Backed: {hand}", hand=hand) for hand in hands]
    else:
        hands = [f"{name}: {hand}" if name else t("You: {hand}", hand=hand) for hand in hands]
    dealer = hand_text(t, dealer_view(round), {}, final=True)
    if round.rules.push_22 and total(round.dealer).points == 22:
        dealer = dots(cards_text(round.dealer, {}), t("22 pushes"))
    text = lines(*hands, t("Dealer: {hand}", hand=dealer))
    return text.replace("`", "").replace("**", "") if name else text


def other_wagers_text(t: Language, played: Played, round: Round) -> str:
    if played.backing:
        return ""
    result = round.results()[played.box]
    side_bets = (
        f"{'✨ ' + hit_name(t, paid.hit) if paid.hit else side_bet_name(t, paid.kind)} {t.signed(paid.net)}"
        for paid in result.side_bets
    )
    insured = round.boxes[played.box].insurance
    return dots(t("insurance {chips}", chips=t.signed(result.insurance_net)) if insured else None, *side_bets)


def played_hands(played: Played, round: Round) -> tuple[HandView, ...]:
    hands = settled_hands(round.boxes[played.box], round.results()[played.box])
    # Each hand's net is its player's, and no business of a backer's.
    return tuple(replace(hand, net=None) for hand in hands) if played.backing else hands
