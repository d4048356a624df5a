"""Writes the English catalogue from the source: `make catalogue`. Translations start from it."""

import ast
import io
from pathlib import Path

from babel.messages import Catalog, pofile

from bot.ui.i18n.languages import CATALOGUES

ROOT = Path(__file__).parents[2]
_FORMS = {"t": 1, "N_": 1, "Refused": 1, "plural": 2}
_HEADER = """\
# War's messages. docs/languages.md says how to translate them.
#
# A {hole} is filled in as it stands, so a sentence must not bend it or depend on its gender.
# A hole with a capital, such as {Play_to_the_end}, is that button's label.
# Commands and options between backticks stay English, and **bold** stays bold.
# Descriptions of commands, options and rules are in Discord's menus: 100 characters at most.
msgid ""
msgstr ""
"Language: en_GB\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def messages_in(source):
    """Babel's own extractor cannot see into an f-string before Python 3.12."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        forms = _FORMS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None), 0)
        texts = tuple(arg.value for arg in call.args[:forms] if isinstance(arg, ast.Constant))
        if texts:
            yield texts if forms > 1 else texts[0]


def english():
    """Its `msgstr`s are empty, because the messages are English as they stand."""
    catalogue, text = Catalog(locale="en_GB"), io.BytesIO()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for message in messages_in(path.read_text(encoding="utf-8")):
            catalogue.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    pofile.write_po(text, catalogue, width=100, omit_header=True, include_lineno=False)
    return _HEADER + text.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    (CATALOGUES / "en.po").write_text(english(), encoding="utf-8", newline="\n")
