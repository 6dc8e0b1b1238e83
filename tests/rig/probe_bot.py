"""Touches each part of the rig that the floor bot does not, and misbehaves on request."""

import asyncio
import io
import os
from typing import Literal

import discord
from discord import app_commands, ui

if "//127.0.0.1:" not in discord.http.Route.BASE:
    raise SystemExit("runs only under the rig")

bot = discord.Client(
    intents=discord.Intents(guilds=True, guild_messages=True),
    shard_id=int(os.environ["SHARD"]),
    shard_count=2,
    guild_ready_timeout=0.01,
)
tree = app_commands.CommandTree(bot)


class Bet(ui.Modal, title="Bet"):
    amount = ui.TextInput(label="Amount", max_length=4)
    side = ui.Label(text="Side", component=ui.Select(options=[discord.SelectOption(label="Pairs", value="p")]))

    async def on_submit(self, i):
        await i.response.send_message(f"bet {self.amount.value} {self.side.component.values}", ephemeral=True)


@tree.command()
async def layout(i: discord.Interaction):
    bet = ui.Button(label="Bet now", custom_id="bet")
    menu = ui.Select(placeholder="Seat", options=[discord.SelectOption(label="Two", value="2")])

    async def pick(j):
        await j.response.defer()
        await j.message.edit(view=ui.LayoutView().add_item(ui.TextDisplay(f"seat {menu.values}")))

    bet.callback, menu.callback = lambda j: j.response.send_modal(Bet()), pick
    box = ui.Container(ui.Section("Table", accessory=bet), ui.ActionRow(menu))
    await i.response.send_message(view=ui.LayoutView().add_item(box), allowed_mentions=discord.AllowedMentions.none())


@tree.command()
@app_commands.default_permissions(manage_guild=True)
async def grant(i: discord.Interaction, who: discord.Member, amount: app_commands.Range[int, 1, 9]):
    await i.response.send_message(f"{who.name} {amount} {i.locale} {i.guild_locale} {i.permissions.administrator}")


@tree.command()
async def post(i: discord.Interaction, where: str):
    """Post with the bot token, and tell how that went."""
    try:
        await bot.get_partial_messageable(int(where)).send("posted")
        outcome = "ok"
    except discord.HTTPException as error:
        outcome = f"{error.status} {error.code}"
    except OSError as error:
        outcome = os.strerror(error.errno)
    await i.response.send_message(outcome)


@tree.command()
async def attempt(i: discord.Interaction, what: str, where: str = "", message: str = "0"):
    """Make one request, and tell how that went."""
    await i.response.send_message("trying", ephemeral=True)
    channel_id, view = int(where or i.channel_id), ui.LayoutView()
    view.add_item(ui.MediaGallery(discord.MediaGalleryItem("attachment://felt.png")))
    channel = bot.get_partial_messageable(channel_id)
    old, file = channel.get_partial_message(int(message)), discord.File(io.BytesIO(what.encode()), "felt.png")
    requests = {
        "send": lambda: channel.send(
            f"{i.user.mention} <@1>", allowed_mentions=discord.AllowedMentions(users=[i.user])
        ),
        "send a picture": lambda: channel.send(view=view, file=file),
        "edit": lambda: old.edit(content="edited"),
        "edit by token": lambda: i.followup.edit_message(old.id, content="edited"),
        "keep the picture": lambda: old.edit(view=view),
        "swap the picture": lambda: old.edit(view=view, attachments=[file]),
        "drop the picture": lambda: old.edit(view=view, attachments=[]),
        "start a thread": lambda: bot.http.start_thread_without_message(
            channel_id, name="new", auto_archive_duration=60, type=11
        ),
        "archive": lambda: bot.http.edit_channel(channel_id, archived=True),
    }
    try:
        await requests[what]()
        outcome = "ok"
    except discord.HTTPException as error:
        outcome = str(error.code)
    await i.edit_original_response(content=outcome)


@tree.command()
async def here(i: discord.Interaction):
    """What the interaction and the cache say of its channel."""
    cached, kind = bot.get_channel(i.channel_id) is not None, i.channel.type.name
    await i.response.send_message(f"{kind} cached={cached} send={i.app_permissions.send_messages}", ephemeral=True)


@tree.command()
async def tour(i: discord.Interaction):
    """Use the remaining routes."""
    await i.response.defer()
    sent = await i.channel.send("a", file=discord.File(io.BytesIO(b"12345"), "a.bin"))
    blob = await (await i.channel.fetch_message((await sent.edit(content="b")).id)).attachments[0].read()
    await sent.delete()
    await bot.create_application_emoji(name="ace", image=b"\x89PNG\r\n\x1a\n")
    tree.copy_global_to(guild=i.guild)
    await tree.sync(guild=i.guild)
    await i.followup.send(f"{blob!r} {len(await bot.fetch_application_emojis())}")
    extra = await i.followup.send("extra", ephemeral=True)
    await (await extra.edit(content="x")).delete()
    await i.edit_original_response(content=(await i.original_response()).content + " done")


@tree.command()
async def do(i: discord.Interaction, what: Literal["answer", "twice", "long", "follow up", "unknown"]):
    match what:
        case "answer":
            await i.response.send_message("x")
        case "twice":
            await asyncio.gather(i.response.defer(), i.response.defer())
        case "long":
            await i.response.send_message("x" * 2001)
        case "follow up":
            await i.followup.send("x")
        case "unknown":
            await bot.fetch_user(1)


@bot.event
async def on_interaction(i):
    print("interaction", i.id, i.data.get("custom_id"))


@bot.event
async def on_raw_message_delete(event):
    print("gone", event.message_id)


@bot.event
async def on_guild_channel_delete(channel):
    print("gone", channel.id)


@bot.event
async def on_raw_thread_delete(event):
    print("gone", event.thread_id)


@bot.event
async def on_raw_thread_update(event):
    print("thread", event.thread_id, "archived", event.data["thread_metadata"]["archived"])


@bot.event
async def on_guild_remove(guild):
    print("gone", guild.id)


bot.setup_hook = tree.sync
bot.run("rig-token")
