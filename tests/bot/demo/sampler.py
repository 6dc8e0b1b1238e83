"""A bot that knows no blackjack. It sends one of every component, and reports what discord.py made of each answer."""

import asyncio
import contextlib
import io
import time
from typing import Literal

import discord
from discord import app_commands, ui
from PIL import Image

from bot.demo.member import Member
from bot.demo.scene import Scene


def png(colour):
    picture = io.BytesIO()
    Image.new("RGB", (120, 60), colour).save(picture, "PNG")
    return picture.getvalue()


def file(name, content):
    return discord.File(io.BytesIO(content), name)


def options(kind, *labels):
    return [kind(label=label, value=label.lower()) for label in labels]


class Sampler(discord.AutoShardedClient):
    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True), shard_count=1)
        self.heard = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        group = app_commands.Group(name="show", description="Show something")
        for command in everything, form, thread:
            group.add_command(command)
        for command in group, order, upload, secret:
            self.tree.add_command(command)

    async def setup_hook(self):
        self.emoji = await self.create_application_emoji(name="dot", image=png("red"))
        await self.tree.sync()


async def report(interaction, heard):
    interaction.client.heard.put_nowait(heard)
    await interaction.response.send_message("Heard", ephemeral=True)


@app_commands.command(description="Order a drink")
async def order(
    interaction,
    member: discord.Member,
    cups: app_commands.Range[int, 1, 2000],
    size: Literal["small", "extra large"] | None = None,
    iced: bool | None = None,
    flavour: str | None = None,
    note: app_commands.Range[str, 1, 40] | None = None,
):
    given = {"size": size, "iced": iced, "flavour": flavour, "note": note}
    await report(interaction, (member.name, cups, {name: it for name, it in given.items() if it is not None}))


@order.autocomplete("flavour")
async def flavours(interaction, typed):
    return [app_commands.Choice(name=it.title(), value=it) for it in ("mint", "mild tea") if it.startswith(typed)]


@app_commands.command(description="Upload a file")
async def upload(interaction, file: discord.Attachment):
    await report(interaction, (file.filename, await file.read()))


@app_commands.command(description="For moderators")
@app_commands.default_permissions(manage_guild=True)
async def secret(interaction):
    await report(interaction, "secret")


@app_commands.command(description="One of every component")
async def everything(interaction):
    def reporting(menu):
        async def callback(interaction):
            interaction.client.heard.put_nowait([str(value) for value in menu.values])
            await interaction.response.defer()

        menu.callback = callback
        return ui.ActionRow(menu)

    async def repaint(interaction):
        files = [file("wide.png", png("blue")), file("notes.csv", b"a,b\n")]
        swap.label = "Repainted"
        await interaction.response.edit_message(view=view, attachments=files)

    swap = ui.Button(label="Repaint", emoji=interaction.client.emoji)
    swap.callback = repaint
    lounge = interaction.guild.text_channels[1]
    words = f"# Title {interaction.client.emoji}\n-# Ends <t:{int(time.time()) + 50}:R> in {lounge.mention}: </order:1>"
    view = ui.LayoutView().add_item(
        ui.Container(
            ui.Section(words, accessory=ui.Thumbnail("attachment://wide.png", description="Small")),
            ui.Separator(),
            ui.MediaGallery(discord.MediaGalleryItem("attachment://wide.png", description="Large")),
            ui.File("attachment://notes.csv"),
            ui.ActionRow(swap, ui.Button(label="Go", url=lounge.jump_url), ui.Button(label="Off", disabled=True)),
            reporting(ui.Select(placeholder="One", options=options(discord.SelectOption, "Tea", "Milk"))),
            reporting(ui.UserSelect(placeholder="Two members", min_values=2, max_values=2)),
            reporting(ui.RoleSelect(placeholder="A role")),
            reporting(ui.ChannelSelect(placeholder="A channel")),
            reporting(ui.MentionableSelect(placeholder="Anyone")),
            accent_colour=0x00AA55,
        )
    )
    files = [file("wide.png", png("green")), file("notes.csv", b"a,b\n")]
    await interaction.response.send_message(view=view, files=files)


class Words(ui.Modal, title="Words"):
    intro = ui.TextDisplay("Tell us **all**")
    text = ui.Label(text="Text", component=ui.TextInput(default="typed"))
    who = ui.Label(text="Who", component=ui.UserSelect())
    sent = ui.Label(text="File", component=ui.FileUpload())

    async def on_submit(self, interaction):
        (who,), (sent,) = self.who.component.values, self.sent.component.values
        await report(interaction, (self.text.component.value, who.name, await sent.read()))


class Ticks(ui.Modal, title="Ticks"):
    one = ui.Label(text="One", component=ui.RadioGroup(options=options(discord.RadioGroupOption, "Hot", "Cold")))
    some = ui.Label(
        text="Some", component=ui.CheckboxGroup(options=options(discord.CheckboxGroupOption, "A", "B", "C"))
    )
    sure = ui.Label(text="Sure", component=ui.Checkbox())

    async def on_submit(self, interaction):
        await report(interaction, (self.one.component.value, self.some.component.values, self.sure.component.value))


@app_commands.command(description="A form")
async def form(interaction, kind: Literal["words", "ticks"]):
    await interaction.response.send_modal(Words() if kind == "words" else Ticks())


@app_commands.command(description="A thread")
async def thread(interaction, archived: bool = False):
    made = await interaction.channel.create_thread(name="Side room", type=discord.ChannelType.public_thread)
    await made.send(f"Come in, {interaction.user.mention}", file=file("door.png", png("red")))
    await made.edit(archived=archived)
    await report(interaction, made.id)


@contextlib.asynccontextmanager
async def sampling(scene=None):
    """Gives the bot, the scene and its first visitor."""
    scene = scene or Scene(robots=2)
    async with Sampler() as bot:
        await scene.server.connect(bot)
        yield bot, scene, Member(scene.server, scene.visitors["Player 1"], scene.channels[0])
