"""A Discord on 127.0.0.1 that drives real bot processes: for races, kills and benchmarks.

async with Rig(tmp_path) as rig:
    ann, bob, channel = rig.member("Ann"), rig.member("Bob"), rig.channel()
    bot = await rig.start(pictures=False)
    table = (await rig.slash(ann, channel, "war play", opponent=bob)).message
    await rig.click(bob, table, "Accept")
    await bot.kill()
"""

from .chats import Chat, ChatKind
from .faults import (
    CALLBACK,
    CHANNEL_MESSAGE,
    CHANNEL_POST,
    COMMANDS,
    FOLLOW_UP,
    GATEWAY,
    THREAD,
    THREADS,
    TOKEN_MESSAGE,
)
from .interactions import Interaction, Kind, Response
from .messages import Message, Version
from .process import FLOOR, WARBOT, BotProcess
from .rig import Rig
from .switches import Switches
from .waiting import until
from .world import Channel, Guild, Member

__all__ = [
    "CALLBACK",
    "CHANNEL_MESSAGE",
    "CHANNEL_POST",
    "COMMANDS",
    "FLOOR",
    "FOLLOW_UP",
    "GATEWAY",
    "THREAD",
    "THREADS",
    "TOKEN_MESSAGE",
    "WARBOT",
    "BotProcess",
    "Channel",
    "Chat",
    "ChatKind",
    "Guild",
    "Interaction",
    "Kind",
    "Member",
    "Message",
    "Response",
    "Rig",
    "Switches",
    "Version",
    "until",
]
