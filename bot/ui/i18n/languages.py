"""The catalogues, by Discord's codes for their languages. A missing message stays in English."""

import io
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from babel import Locale
from babel.messages import mofile, pofile

from bot.ui.i18n.translator import Translator

CATALOGUES = Path(__file__).with_name("catalogues")
_ENGLISH = "en"


class Languages:
    """Each catalogue is read when it is first asked for."""

    def __init__(self) -> None:
        self._paths = {path.stem: path for path in CATALOGUES.glob("*.po")}
        self._load = cache(_load)
        self.english = self._load(self._paths[_ENGLISH])

    def find(self, code: str) -> Translator | None:
        """`en-US` finds `en-US.po`, or else `en.po`."""
        path = self._paths.get(code) or self._paths.get(code.partition("-")[0])
        return self._load(path) if path else None


def _load(path: Path) -> Translator:
    """Compiled in memory, so that there is no built file to fall behind its source."""
    with path.open("rb") as source:
        catalogue = pofile.read_po(source)
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    compiled.seek(0)
    return Translator(Locale.parse(catalogue.locale), GNUTranslations(compiled))
