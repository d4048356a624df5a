"""Reading a process's /healthz and /metrics."""

import aiohttp
from prometheus_client.parser import text_string_to_metric_families


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def figures(port):
    """By name, and for a mode's figure by name and mode."""
    families = text_string_to_metric_families((await get(port, "/metrics"))[1])
    return {
        (name, labels["mode"]) if "mode" in labels else name: value
        for family in families
        for name, labels, value, *_ in family.samples
    }
