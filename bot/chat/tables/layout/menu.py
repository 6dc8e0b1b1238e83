"""A member's private menu: their cards and chips, the move that they choose ahead, and the rarer buttons."""

from discord import ButtonStyle

from bot.chat.layout.components import Component, button, row
from bot.chat.layout.hands import MOVES, Faces, cards_text, hand_text
from bot.chat.layout.markup import bold, dots, lines, plain, small
from bot.chat.layout.rules import rules_line, side_bet_name
from bot.chat.tables.buttons import (
    BackButton,
    CancelPlanButton,
    HintButton,
    LeaveButton,
    MenuMoveButton,
    RulesButton,
    SeedButton,
    SitOutButton,
    TakeBackButton,
)
from bot.chat.tables.layout.rows import move_label
from bot.chat.tables.layout.seats import CHIPS
from bot.locales import Language
from domain.game.hand import HAND_MOVES, Move
from domain.game.round import Stage
from domain.ids import TableId
from domain.table.private import PrivateView
from domain.table.state import Bets
from domain.table.view import TableView


def money_lines(t: Language, view: TableView, mine: PrivateView, chips: int | None, backed: str) -> str:
    """`backed` is the name of the player whom the member is backing, if any."""
    backed_net = None if view.revealing else mine.backed_net
    return lines(
        None if chips is None else f"{CHIPS} {t('You have {chips}', chips=f'**{t.number(chips)}**')}",
        t("Next round: {bets}", bets=bets_text(t, mine.bets)) if mine.bets else None,
        t("You sit out the next round and keep your seat. A bet brings you back in.") if mine.sitting_out else None,
        t("You have {chips} behind the next hand of {name}.", chips=mine.backing.amount, name=bold(backed))
        if mine.backing
        else None,
        None if backed_net is None else t("Your last bet behind: {net}", net=f"**{t.signed(backed_net)}**"),
    )


def bets_text(t: Language, bets: Bets) -> str:
    side = (f"{side_bet_name(t, kind)} {t.number(chips)}" for kind, chips in bets.side.items())
    return dots(t("bet {chips}", chips=bets.main), *side)


def hand_lines(t: Language, view: TableView, mine: PrivateView, faces: Faces) -> str:
    upcard = cards_text(view.round.dealer.cards[:1], faces) if view.round else ""
    hands = [
        "### " + t("{hand} against {upcard}", hand=hand_text(t, hand, faces), upcard=upcard)
        if hand.active
        else hand_text(t, hand, faces)
        for hand in mine.hands
    ]
    return lines(*hands, _plan(t, mine))


def _plan(t: Language, mine: PrivateView) -> str | None:
    if mine.planned:
        return t(
            "**{move}** will be played when your turn comes. You can change it until then.", move=t(MOVES[mine.planned])
        )
    return t("Choose your first move now, and it is played when your turn comes.") if mine.may_plan else None


def small_print(t: Language, view: TableView) -> str:
    """The whole of what the table shows in brief."""
    shoe, recap = view.shoe, None if view.revealing else view.recap
    nets = [f"{plain(player.name)} {t.signed(net)}" for player, net in recap.nets] if recap else []
    return small(
        t("Last round: {result}", result=dots(t("dealer had {points}", points=recap.dealer_total), *nets))
        if recap
        else "",
        rules_line(t, view.terms, view.heat is not None),
        dots(
            t("Shoe {commitment}", commitment=f"`{shoe.commitment}`"),
            shoe.seeds_hash and t("Seeds {hash}", hash=f"`{shoe.seeds_hash}`"),
            t("cut card reached")
            if shoe.spent
            else t.plural("{count} card left", "{count} cards left", shoe.cards_left),
        )
        if shoe
        else "",
        dots(
            t("Next shoe {commitment}", commitment=f"`{view.next_commitment}`"),
            view.next_seeds_hash and t("Seeds {hash}", hash=f"`{view.next_seeds_hash}`"),
            "/fairness",
        ),
    )


def decision_rows(table: TableId, t: Language, view: TableView, mine: PrivateView, *, hints: bool) -> list[Component]:
    round = view.round
    if round is None or round.stage is not Stage.PLAYING or view.terms.solo or not mine.moves:
        return []
    moves = [
        button(
            ("✓ " if move is mine.planned else "") + move_label(t, move, mine.free_moves),
            MenuMoveButton(table, view.round_number, round.moves_made, move),
            ButtonStyle.primary if move is mine.planned else ButtonStyle.secondary,
            on=move in mine.moves,
        )
        for move in HAND_MOVES
        if move in mine.moves or (move is Move.DOUBLE and Move.SPLIT in mine.moves)
    ]
    hint = [button(t("Hint"), HintButton(table))] if hints else []
    undo = [button(t("Decide on my turn"), CancelPlanButton(table))] if mine.planned else []
    return [row(buttons) for buttons in (moves, [*hint, *undo]) if buttons]


def seat_row(table: TableId, t: Language, view: TableView, mine: PrivateView) -> list[Component]:
    casual = not (view.heat or view.terms.solo or view.closing)
    buttons = [button(t("Rules"), RulesButton(table))]
    if mine.seated:
        buttons.append(button(t("Add a seed"), SeedButton(table)))
    if mine.seated and casual and not mine.sitting_out:
        buttons.append(button(t("Sit out"), SitOutButton(table)))
    if not mine.seated and casual and view.seats:
        buttons.append(button(t("Back a player"), BackButton(table)))
    if mine.seated:
        buttons.append(button(t("Leave"), LeaveButton(table)))
    elif mine.backing:
        buttons.append(button(t("Take my bet back"), TakeBackButton(table)))
    return buttons
