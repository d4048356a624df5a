"""The floor: what a click costs in discord.py alone, with no rules, storage or picture.

It takes the same `run --config F` as the real bot, so that one rig starts both.
"""

import argparse
import asyncio
import gc
import signal
import tomllib
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

war = app_commands.Group(name="war", description="War, without the cards.")


def table(round_number: int, description: str) -> dict[str, Any]:
    view = discord.ui.View(timeout=None)
    for action, label in enumerate(("Flip", "To next war", "Play to the end")):
        view.add_item(discord.ui.Button(label=label, custom_id=f"{round_number}:{action}"))
    # discord.py keeps every view that is still running when it is sent.
    view.stop()
    embed = discord.Embed(title=f"Round {round_number}", description=description)
    return {"embed": embed, "view": view}


@war.command(description="Post a table.")
async def play(
    interaction: discord.Interaction,
    opponent: discord.Member | None = None,
    mode: str = "classic",
    rounds: int = 0,
) -> None:
    against = opponent.display_name if opponent else "anyone"
    await interaction.response.send_message(**table(1, f"{mode}, {rounds} rounds, with {against}"))


class Floor(discord.AutoShardedClient):
    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=settings.get("shard_count"),
            shard_ids=settings.get("shard_ids"),
        )
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(war)

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            shown = int(interaction.data["custom_id"].partition(":")[0])
            flipped = f"{interaction.user.display_name} flipped."
            await interaction.response.edit_message(**table(shown + 1, flipped))


async def run(settings: dict[str, Any]) -> None:
    async with Floor(settings) as floor:
        serving = asyncio.create_task(floor.start(settings["token"]))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        await asyncio.wait([serving])
        if not serving.cancelled():
            serving.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["run"])
    parser.add_argument("--config", type=Path, required=True)
    settings = tomllib.loads(parser.parse_args().config.read_text(encoding="utf-8"))
    discord.utils.setup_logging()
    gc.freeze()  # The collector is set as the real bot sets it, so that the ratio is fair.
    gc.set_threshold(20_000)
    asyncio.run(run(settings))
