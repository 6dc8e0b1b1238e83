"""/fairness."""

import re

import msgspec
from discord import app_commands

from bot.chat.layout.components import Attachment
from bot.chat.layout.markup import lines
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.locales import N_, Language
from domain.fairness.records import FirstShoeRecord, ShoeRecord
from domain.refusal import Refusal

# Whatever was copied along with the code is passed over: a label, backticks, an ellipsis.
_CODE = re.compile(r"(?<![0-9a-z])[0-9a-f]{4,64}(?![0-9a-z])")


@app_commands.command(description=N_("Check that the cards were shuffled fairly"))
@app_commands.describe(shoe=N_("The start of a shoe's code, as the table shows it; this channel's latest by default"))
@answered
async def fairness(reply: Reply, shoe: str | None = None) -> None:
    await show_fairness(reply, shoe)


async def show_fairness(reply: Reply, shoe: str | None = None) -> None:
    t, code = reply.t, _code_in(shoe) if shoe else None
    record = await reply.app.tables.retired_shoe(reply.casino_id, reply.channel_id, code, reply.user_id)
    if record is None:
        none_yet = t("No such shoe has been retired yet. A shoe retires at its cut card, or when its table closes.")
        await reply.private(lines(_how_it_works(t), none_yet))
        return
    name = f"shoe-{record.commitment[:8]}.json"
    file = Attachment(name, msgspec.json.format(msgspec.json.encode(record)))
    await reply.private(lines(_how_it_works(t), _handing_over(t, record, name)), file)


def _code_in(text: str) -> str:
    if code := _CODE.search(text.lower()):
        return code[0]
    raise Refusal("A shoe's code is digits and the letters a to f, as the table shows it. Give at least four.")


def _how_it_works(t: Language) -> str:
    return t(
        "### A shoe that you can check\n"
        "1. The table shows the next shoe's code, which is the hash of a secret.\n"
        "2. Players may add words of their own with /blackjack seed, and the table shows their code too.\n"
        "3. The order of the cards comes from the secret and those words alone.\n"
        "4. When the shoe is retired the secret is revealed, and anyone can deal it again and compare.\n"
        "-# You still have to trust whoever hosts the bot. They can see the cards, and could pick the order if nobody "
        "adds words or they add the last. A shoe dealt before you saw its code proves nothing."
    )


def _handing_over(t: Language, record: ShoeRecord, file: str) -> str:
    if isinstance(record, FirstShoeRecord):
        words = t("It is an older kind of shoe, whose order has to be taken on trust.")
    elif record.seeds_hash:
        words = t("Seeds {hash}", hash=f"`{record.seeds_hash}`")
    else:
        words = t("Nobody added words to it.")
    return lines(
        t("Here is shoe `{commitment}`.", commitment=record.commitment),
        words,
        t("To check it, run `python3 run.py verify {file}` in a copy of Holecard's source.", file=file),
    )
