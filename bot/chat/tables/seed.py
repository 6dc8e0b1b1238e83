"""/blackjack seed: words of a player's own in the next shoe."""

from typing import Any

from discord import app_commands, ui

from bot.chat.forms import short_form, typed_fields
from bot.chat.groups import blackjack
from bot.chat.layout.markup import lines, small
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.chat.tables.buttons import SeedButton, TableButton
from bot.chat.tables.finding import own_table, require_table, table_of
from bot.locales import N_
from bot.tables.session import Session
from domain.game.seeds import LONGEST_WORDS, seed_of
from domain.table.commands import Seed

_WORDS_HELP = N_("Anything that nobody could guess; only its hash is kept")
_WORDS_FIELD = "words"
_CODE_SHOWN = 16  # digits, as on the table


class SeedForm(TableButton, frozen=True, tag="words"):
    pass


@blackjack.command(name="seed", description=N_("Add words of your own to the next shuffle"))
@app_commands.describe(words=_WORDS_HELP)
@answered
async def seed(reply: Reply, words: app_commands.Range[str, 1, LONGEST_WORDS]) -> None:
    await _add(reply, own_table(reply) or require_table(reply), words)


@handles(SeedButton)
async def _ask_for_words(reply: Reply, button: SeedButton) -> None:
    t, words = reply.t, ui.TextInput[Any](custom_id=_WORDS_FIELD, max_length=LONGEST_WORDS)
    await reply.form(
        short_form(t("Add to the next shuffle"), SeedForm(button.table), t("Your words"), t(_WORDS_HELP), words)
    )


@handles(SeedForm)
async def _submit_words(reply: Reply, form: SeedForm) -> None:
    await _add(reply, table_of(reply, form), typed_fields(reply).get(_WORDS_FIELD, ""))


async def _add(reply: Reply, session: Session, words: str) -> None:
    await session.play(Seed(reply.user_id, words), reply.id)
    t, commitment = reply.t, session.view().next_commitment[:_CODE_SHOWN]
    await reply.private(
        lines(
            t("Your words will help shuffle the next shoe, `{commitment}`.", commitment=commitment),
            t("Their hash is `{seed}`.", seed=seed_of(words)),
            small(t("Once that shoe is retired, /fairness gives its record. Look for this hash among its seeds.")),
        )
    )
