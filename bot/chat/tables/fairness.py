"""/fairness."""

import re

import msgspec
from discord import app_commands

from bot.chat.layout.markup import lines
from bot.chat.reply import Attachment, Reply
from bot.chat.slash import answered
from bot.locales import N_
from domain.refusal import Refusal


@app_commands.command(description=N_("Check that the cards were shuffled fairly"))
@app_commands.describe(shoe=N_("The start of a shoe's code, as the table shows it; this channel's latest by default"))
@answered
async def fairness(reply: Reply, shoe: str | None = None) -> None:
    t, prefix = reply.t, shoe.strip("` ").lower() if shoe else None
    if prefix is not None and not re.fullmatch(r"[0-9a-f]{4,64}", prefix):
        raise Refusal("A shoe's code is digits and the letters a to f, as the table shows it. Give at least four.")
    record = await reply.app.tables.retired_shoe(reply.guild_id, reply.channel_id, prefix)
    how = t(
        "### A shoe that you can check\n"
        "Before any bet, the table shows the SHA-256 of a secret: the code of the next shoe. The order of its cards "
        "comes from that secret and from the first bets, so no card can be swapped later. When the shoe is "
        "retired the secret is revealed, and anyone can deal it again and compare.\n"
        "-# You still have to trust whoever hosts the bot: they can see the cards."
    )
    if record is None:
        await reply.private(
            lines(
                how, t("No such shoe has been retired yet. A shoe retires at its cut card, or when its table closes.")
            )
        )
        return
    name = f"shoe-{record.commitment[:8]}.json"
    handed = t(
        "Here is shoe `{commitment}`. Check it with `holecard verify {file}`.", commitment=record.commitment, file=name
    )
    await reply.private(lines(how, handed), Attachment(name, msgspec.json.format(msgspec.json.encode(record))))
