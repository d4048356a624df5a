"""What the demo changes in the scripts of SimCord's page, which has no settings for it."""

import json
from pathlib import Path

from bot.ui.i18n import Translator

_ADDED_SCRIPT = Path(__file__).with_name("live_preview.js").read_text("utf-8")
_TIMESTAMP = 'const time = node("time", "discord-timestamp", rendered);'
_COMMAND = 'node("strong", "", command)'


def edited(t: Translator, path: str, script: str) -> str:
    match path:
        case "/session.js":
            # Hearing of a flip half a second late would lose most slaps to the computer.
            return script.replace("interval = 500", "interval = 100") + _ADDED_SCRIPT
        case "/text.js":
            # The added script must know which times are countdowns, and in what language.
            marks = "time.dataset.style = style; time.lang = options.locale;"
            return script.replace(_TIMESTAMP, _TIMESTAMP + marks)
        case "/messages.js":
            return _translated(t, script)
    return script


def _translated(t: Translator, script: str) -> str:
    """The words that Discord itself puts on a message."""
    words = {
        "(edited)": t("(edited)"),
        " (edited)": " " + t("(edited)"),
        "Only you can see this": t("Only you can see this"),
        "Thinking…": t("Thinking…"),
    }
    for english, translation in words.items():
        script = script.replace(f'"{english}"', json.dumps(translation))
    holes = {"{name}": "invoker", "{command}": _COMMAND}
    used = t("{name} used {command}", name="\0{name}\0", command="\0{command}\0")
    parts = ", ".join(holes.get(part, json.dumps(part)) for part in used.split("\0"))
    return script.replace(f"header.append({_COMMAND})", f"header.replaceChildren({parts})")
