"""/casino rules. With no option, it shows what stands."""

from discord import app_commands
from msgspec.structs import replace

from bot.chat.groups import casino
from bot.chat.layout.markup import lines, small
from bot.chat.layout.rules import rules_in_full
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.slash import PRESET_CHOICES, answered, choices, given_options
from bot.locales import N_
from domain.casino_settings import CasinoSettings
from domain.game.rules import CHOICES


@casino.command(description=N_("Show or change this server's own rules"))
@app_commands.describe(
    preset=N_("Start from this preset"),
    decks=N_("Decks in the shoe, 1 to 8"),
    hit_soft_17=N_("Whether the dealer hits soft 17"),
    blackjack_pays=N_("What a blackjack pays"),
    double_on=N_("Which hands may double"),
    double_after_split=N_("Whether a split hand may double"),
    max_split_hands=N_("The most hands after splitting, 1 (no split) to 4"),
    resplit_aces=N_("Whether aces may be split again"),
    hit_split_aces=N_("Whether split aces may take more cards"),
    surrender=N_("Whether a player may surrender after the peek"),
    hole_card=N_("Whether the dealer takes a hole card and peeks"),
    insurance=N_("Whether insurance is offered"),
    face_down=N_("Whether players' first two cards lie face down"),
    penetration=N_("Percent of the shoe dealt before a reshuffle, 0 (every round) to 85"),
    min_players=N_("The fewest players for a deal, 1 to 8"),
    free_bets=N_("Whether doubling a hard 9 to 11, and splitting anything but tens, is free"),
    push_22=N_("Whether a dealer's 22 pushes"),
)
@app_commands.choices(
    preset=choices(PRESET_CHOICES), **{key: choices({value: value for value in CHOICES[key]}) for key in CHOICES}
)
@answered
async def rules(
    reply: Reply,
    preset: str | None = None,
    decks: int | None = None,
    hit_soft_17: bool | None = None,
    blackjack_pays: str | None = None,
    double_on: str | None = None,
    double_after_split: bool | None = None,
    max_split_hands: int | None = None,
    resplit_aces: bool | None = None,
    hit_split_aces: bool | None = None,
    surrender: str | None = None,
    hole_card: str | None = None,
    insurance: bool | None = None,
    face_down: bool | None = None,
    penetration: int | None = None,
    min_players: int | None = None,
    free_bets: bool | None = None,
    push_22: bool | None = None,
) -> None:
    require_manager(reply)
    changes = given_options(
        decks=decks,
        hit_soft_17=hit_soft_17,
        blackjack_pays=blackjack_pays,
        double_on=double_on,
        double_after_split=double_after_split,
        max_split_hands=max_split_hands,
        resplit_aces=resplit_aces,
        hit_split_aces=hit_split_aces,
        surrender=surrender,
        hole_card=hole_card,
        insurance=insurance,
        face_down=face_down,
        penetration=penetration,
        min_players=min_players,
        free_bets=free_bets,
        push_22=push_22,
    )

    def change(settings: CasinoSettings) -> CasinoSettings:
        return replace(settings, rules=settings.rules_named(preset).changed(changes))

    chosen = change(reply.settings).rules
    edge = await reply.app.coach.house_edge(reply.casino_id, chosen)  # first, since it can be refused
    await reply.app.casinos.change(reply.casino_id, change)
    text = rules_in_full(reply.t, chosen, edge)
    await reply.private(lines(text, small(reply.t("Tables that are open keep their limits, rules and clock."))))
