"""Points discord.py at the rig, then runs a bot's entry point unchanged.

launch.py API_URL GATEWAY_URL MODULE:FUNCTION [ARGUMENT...]
"""

import pkgutil
import sys

from discord.asset import Asset
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

if __name__ == "__main__":
    api, gateway, entry_point, *arguments = sys.argv[1:]
    if {URL(api).host, URL(gateway).host} != {"127.0.0.1"}:
        sys.exit("The rig must be on 127.0.0.1.")
    Route.BASE = api
    Asset.BASE = f"{api}/cdn"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway)
    sys.argv = ["warbot", *arguments]
    sys.exit(pkgutil.resolve_name(entry_point)())
