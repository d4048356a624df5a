"""Requests as a bot would make them, for the rig's own tests."""

import json

import aiohttp

PICTURED = {"embeds": [{"title": "Table", "image": {"url": "attachment://table.png"}}]}


def buttons(*ids, disabled=False):
    """A row whose labels are its ids, up to any colon."""
    row = [
        {
            "type": 2,
            "style": 1,
            "label": each.split(":")[0],
            "custom_id": each,
            "disabled": disabled,
        }
        for each in ids
    ]
    return {"components": [{"type": 1, "components": row}]}


def upload(body):
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", json.dumps(body))
    form.add_field("files[0]", b"png", filename="table.png")
    return form


def posts(channel):
    return f"/channels/{channel.id}/messages"


def edits(message):
    return f"{posts(message.channel)}/{message.id}"


def callback(interaction):
    return f"/interactions/{interaction.id}/token-{interaction.id}/callback?with_response=1"


def webhook(interaction):
    return f"/webhooks/1/token-{interaction.id}"
