"""A table's rules, in a line and in full."""

from collections.abc import Mapping
from functools import lru_cache

from bot.chat.layout.hands import GAME_NAMES
from bot.chat.layout.markup import dots, lines, small
from bot.locales import N_, Language
from domain.amounts import MAX_BET
from domain.game.hand import has_free_hands
from domain.game.round import Game, Pace
from domain.game.rules import PRESETS, Rules
from domain.game.side_bets import PAY_TABLES, Hit
from domain.game.wagers import WagerKind
from domain.table.state import Terms

PRESET_NAMES = {
    "vegas": N_("Vegas"),
    "classic": N_("Classic"),
    "european": N_("European"),
    "pitch": N_("Pitch"),
    "single-deck": N_("Single deck"),
    "free-bet": N_("Free Bet"),
}
_SIDE_BETS = {
    WagerKind.PAIRS: (N_("Pairs"), N_("your first two cards are of one rank")),
    WagerKind.POKER: (N_("21+3"), N_("your first two cards and the up card; A-2-3 and Q-K-A are straights")),
    WagerKind.BUST: (N_("Dealer bust"), N_("the dealer passes 21")),
}
_HITS = {
    Hit.SUITED_PAIR: N_("Suited pair"),
    Hit.COLOURED_PAIR: N_("Same-colour pair"),
    Hit.MIXED_PAIR: N_("Mixed pair"),
    Hit.SUITED_TRIPS: N_("Suited trips"),
    Hit.STRAIGHT_FLUSH: N_("Straight flush"),
    Hit.TRIPS: N_("Trips"),
    Hit.STRAIGHT: N_("Straight"),
    Hit.FLUSH: N_("Flush"),
    Hit.BUST_WITH_8: N_("Dealer busts in 8+ cards"),
    Hit.BUST_WITH_7: N_("Dealer busts in 7 cards"),
    Hit.BUST_WITH_6: N_("Dealer busts in 6 cards"),
    Hit.BUST_WITH_5: N_("Dealer busts in 5 cards"),
    Hit.BUST_WITH_4: N_("Dealer busts in 3 or 4 cards"),
}


def side_bet_name(t: Language, kind: WagerKind) -> str:
    return t(_SIDE_BETS[kind][0])


def hit_name(t: Language, hit: Hit) -> str:
    return t(_HITS[hit])


def rules_name(t: Language, rules: Rules) -> str:
    """A solo table shuffles every round, and keeps its preset's name."""
    return t(PRESET_NAMES[name]) if (name := _preset_of(rules)) else t("House rules")


@lru_cache(maxsize=256)
def _preset_of(rules: Rules) -> str | None:
    return next((name for name, it in PRESETS.items() if rules in (it, it.changed({"penetration": 0}))), None)


def _decks(t: Language, rules: Rules) -> str:
    return t.plural("{count} deck", "{count} decks", rules.decks)


def rules_summary(t: Language, rules: Rules) -> str:
    return dots(
        rules_name(t, rules),
        _decks(t, rules),
        t("blackjack {odds}", odds=rules.blackjack_pays),
        t("dealer hits soft 17") if rules.hit_soft_17 else t("dealer stands on 17"),
        t("no hole card") if rules.hole_card == "none" else None,
        t("22 pushes") if rules.push_22 else None,
    )


@lru_cache(maxsize=256)
def rules_line(t: Language, terms: Terms, tournament: bool) -> str:
    limits = t("bets {low}–{high}", low=terms.min_bet, high=terms.max_bet)
    if terms.game is Game.SHOWDOWN:
        return dots(_decks(t, terms.rules), t("ante {chips}", chips=terms.min_bet))
    if tournament and terms.max_bet == MAX_BET:
        limits = t("bets from {low}", low=terms.min_bet)
    if terms.game is Game.BANK:
        return dots(_decks(t, terms.rules), limits)
    return dots(
        rules_summary(t, terms.rules),
        t("all at once") if terms.pace is Pace.TOGETHER else None,
        limits,
        t("reserved seats") if terms.guests and not terms.solo else None,
    )


def rules_in_full(t: Language, rules: Rules, edge_percent: float) -> str:
    shuffle = t("reshuffled once {percent}% is dealt", percent=rules.penetration)
    points = [
        dots(_decks(t, rules), shuffle if rules.penetration else t("reshuffled every round")),
        t("Blackjack pays {odds}; other wins pay 1:1. Payouts round down.", odds=rules.blackjack_pays),
        t("The dealer hits soft 17.") if rules.hit_soft_17 else t("The dealer stands on every 17."),
        t("The dealer peeks for blackjack under an ace or a ten.")
        if rules.hole_card == "peek"
        else t("No hole card: a dealer's blackjack takes doubled and split stakes too."),
        *_doubling(t, rules),
        *_splitting(t, rules),
        *_free_bets(t, rules),
        t("Surrender your first two cards for half the bet.") if rules.surrender == "late" else t("No surrender."),
        t("Insurance costs half the bet and pays 2:1.") if rules.insurance else t("No insurance."),
    ]
    if rules.face_down:
        points.append(t("Your first two cards lie face down. Press “My cards” to see them."))
    if rules.min_players > 1:
        points.append(t("This table needs bets from at least {needed} players.", needed=rules.min_players))
    return lines(
        f"### {rules_name(t, rules)}",
        *(f"- {point}" for point in points),
        t("**House edge: {edge}** of each bet, with perfect play.", edge=t.percent(edge_percent / 100, 3)),
        "⚠️ " + t("These rules favour the players: good play wins chips in the long run.") if edge_percent < 0 else None,
    )


def versus_in_full(t: Language, game: Game) -> str:
    if game is Game.SHOWDOWN:
        points = [
            t("Everyone antes, and gets two cards. Only your first is face up."),
            t("In turn, hit or stand. Going over 21 stays secret, so press Stand even then."),
            t("The hands are turned. Nearest to 21 takes the pot, and a blackjack beats any other 21."),
            t("Equal hands share it. If all are over 21, the antes go back."),
        ]
    else:
        points = [
            t("Each round one player is the banker, and the others bet. All cards are face down."),
            t("Draw to at least 16, and then press Stand, even if you are over 21: that stays secret."),
            t("A blackjack, or five cards that do not pass 21, wins double, for the banker too."),
            t("The banker plays last. On 16 or more they may open one seat, or all, and may then draw again."),
            t("An opened seat meets the banker's hand of that moment. The higher total wins, and over 21 loses."),
            t("If the banker passes 21, every seat still shut wins, or gets its bet back if it is over 21 too."),
        ]
    return lines(f"### {t(GAME_NAMES[game])}", *(f"- {point}" for point in points))


def side_bets_in_full(t: Language, edges_percent: Mapping[WagerKind, float]) -> str:
    """The pay table and edge of each side bet on offer, which may be none."""
    if not edges_percent:
        return ""
    return lines(
        f"### {t('Side bets')}",
        t("Each can be as much as your bet, and wins or loses whatever becomes of your hand."),
        *(f"\n{_pay_table(t, kind, edge)}" for kind, edge in edges_percent.items()),
    )


def _pay_table(t: Language, kind: WagerKind, edge_percent: float) -> str:
    name, decided_by = _SIDE_BETS[kind]
    return lines(
        f"**{t(name)}**: {t(decided_by)}",
        *(f"- {hit_name(t, hit)} **{pays}:1**" for hit, pays in PAY_TABLES[kind].items()),
        small(t("House edge: {edge}", edge=t.percent(edge_percent / 100, 3))),
    )


def _free_bets(t: Language, rules: Rules) -> list[str]:
    points = []
    if rules.free_bets and rules.double_on != "none":
        totals = "10-11" if rules.double_on == "10-11" else "9-11"
        points.append(t("Doubling a hard {totals} is free.", totals=totals))
    if has_free_hands(rules):
        points.append(t("Splitting anything but tens is free. The first hand keeps its stake, and the second is free."))
    if points:
        points.append(t("A free stake wins like a bet, and costs you nothing if it loses."))
    if rules.push_22:
        points.append(t("A dealer's 22 pushes every standing hand. Your blackjack still wins."))
    return points


def _doubling(t: Language, rules: Rules) -> list[str]:
    if rules.double_on == "none":
        return [t("No doubling.")]
    hard = t("Double on a hard {totals}.", totals=rules.double_on)
    points = [t("Double on any two cards.") if rules.double_on == "any" else hard]
    if rules.max_split_hands > 1:
        points.append(
            t("You may double after a split.") if rules.double_after_split else t("No doubling after a split.")
        )
    return points


def _splitting(t: Language, rules: Rules) -> list[str]:
    if rules.max_split_hands == 1:
        return [t("No splitting.")]
    return [
        t("Split two cards of equal value, up to {most} hands.", most=rules.max_split_hands),
        t("Split aces may take more cards.") if rules.hit_split_aces else t("Split aces take one card each."),
        t("Aces may be split again.")
        if rules.resplit_aces and rules.max_split_hands > 2
        else t("Aces can be split only once at this table."),
    ]
