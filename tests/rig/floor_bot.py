"""The least a table bot can do: /blackjack open posts an embed with buttons, and a press edits it once."""

import os

import discord


def render(presses: int) -> discord.Embed:
    embed = discord.Embed(title="Blackjack", description=f"Dealer: K♠ ??\nPresses: {presses}")
    for seat in range(1, 6):
        embed.add_field(name=f"Seat {seat}", value="10♥ 6♣ (16)\nBet 100, balance 12,345")
    return embed


class Table(discord.ui.View):
    def __init__(self) -> None:
        super().__init__(timeout=None)
        self.presses = 0
        for label in ("Hit", "Stand", "Double", "Split", "Leave"):
            button = discord.ui.Button["Table"](label=label, custom_id=label)
            button.callback = self.press  # type: ignore[method-assign]
            self.add_item(button)

    async def press(self, interaction: discord.Interaction) -> None:
        self.presses += 1
        await interaction.response.edit_message(embed=render(self.presses), view=self)


class FloorBot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        tree, group = (
            discord.app_commands.CommandTree(self),
            discord.app_commands.Group(name="blackjack", description="Play"),
        )

        @group.command(description="Open a table")
        async def open(interaction: discord.Interaction) -> None:
            await interaction.response.send_message(embed=render(0), view=Table())

        tree.add_command(group)
        await tree.sync()


if __name__ == "__main__":
    if "RIG_HOST" not in os.environ or "//127.0.0.1:" not in discord.http.Route.BASE:
        raise SystemExit("runs only under the rig")
    FloorBot(intents=discord.Intents(guilds=True)).run("rig-token")
