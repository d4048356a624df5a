"""What the demo changes in the scripts of SimCord's page, which has no settings for it."""

import json
from pathlib import Path

from bot.ui.i18n import Translator

_ADDED_SCRIPT = Path(__file__).with_name("live_preview.js").read_text("utf-8")
_TIMESTAMP = 'const time = node("time", "discord-timestamp", rendered);'
_COMMAND = 'node("strong", "", command)'
_MENU_KEY = "const candidateKey = component.control_key || key;"
_MENU_OPTIONS = "draftValue: (key) => drafts.get(key),"
_FORGET_REPLACED_MENU = """
noticeMenu: (key, component) => {
  const menu = JSON.stringify(component), menus = (state.menus ??= new Map());
  if (menus.get(key) === menu) return;
  menus.set(key, menu);
  for (const kept of [drafts, state.selectDrafts, state.selectStatuses, state.candidateIdentities,
    state.selectValidationRevisions, state.pendingSelectValidations]) kept.delete(key);
},"""


def edited(t: Translator, path: str, script: str) -> str:
    match path:
        case "/session.js":
            # Hearing of a flip half a second late would lose most slaps to the computer.
            return script.replace("interval = 500", "interval = 100") + _ADDED_SCRIPT
        case "/text.js":
            # The added script must know which times are countdowns, and in what language.
            marks = "time.dataset.style = style; time.lang = options.locale;"
            return script.replace(_TIMESTAMP, _TIMESTAMP + marks)
        case "/select-drafts.js":
            # The page keeps a pick by its menu's place, even when an edit puts another menu there.
            return script.replace(_MENU_OPTIONS, _MENU_OPTIONS + _FORGET_REPLACED_MENU)
        case "/selects.js":
            return script.replace(_MENU_KEY, _MENU_KEY + "options.noticeMenu?.(key, component);")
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
