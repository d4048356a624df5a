"""The catalogues, by Discord's codes for their languages. A missing message stays in English."""

import hashlib
import io
import logging
from functools import cache
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Message, mofile, pofile

from bot.ui.i18n.translator import Translator

CATALOGUES = Path(__file__).with_name("catalogues")

_log = logging.getLogger(__name__)
_ENGLISH = "en"
_SHARED = {"es-419": "es-ES"}


class Languages:
    """Each catalogue is read when it is first asked for."""

    def __init__(self) -> None:
        self._paths = {path.stem: path for path in sorted(CATALOGUES.glob("*.po"))}
        self._found: dict[str, Translator | None] = {}
        self.english = _load(self._paths[_ENGLISH])

    @property
    def codes(self) -> list[str]:
        return list(self._paths)

    def find(self, code: str) -> Translator | None:
        """`en-US` finds `en-US.po`, or else `en.po`."""
        if code not in self._found:
            names = (code, _SHARED.get(code, ""), code.partition("-")[0])
            path = next((self._paths[name] for name in names if name in self._paths), None)
            self._found[code] = _load_if_sound(path) if path else None
        return self._found[code]

    def of(self, code: str | None) -> Translator:
        return self.find(code or _ENGLISH) or self.english

    def fingerprint(self) -> str:
        """It changes when any translation does."""
        return hashlib.sha256(b"".join(map(Path.read_bytes, self._paths.values()))).hexdigest()


@cache
def own_name(code: str) -> str:
    """What its speakers call a language."""
    language = code.partition("-")[0]
    chinese = {"zh-CN": "zh_Hans", "zh-TW": "zh_Hant"}
    name = Locale.parse(chinese.get(code, language)).get_display_name() or code
    return name[0].upper() + name[1:]


def holes_in(message: str) -> set[str]:
    """Raises ValueError for a stray brace."""
    fields = Formatter().parse(message)
    return {f"{name}{how or ''}{spec}" for _, name, spec, how in fields if name is not None}


@cache
def _load_if_sound(path: Path) -> Translator | None:
    try:
        return _load(path)
    except (OSError, ValueError, LookupError, UnknownLocaleError, pofile.PoFileError) as error:
        _log.error("%s cannot be read, so its language stays English: %s", path.name, error)
        return None


@cache
def _load(path: Path) -> Translator:
    """Compiled in memory, so that there is no built file to fall behind its source."""
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    catalogue = pofile.read_po(lines, abort_invalid=True)
    if catalogue.locale is None:
        raise ValueError("its header names no known Language")
    for message in [message for message in catalogue if message.id and not _can_be_filled(message)]:
        _log.warning("%s has other holes than %r, which stays in English", path.name, message.id)
        catalogue.delete(message.id)
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    compiled.seek(0)
    return Translator(path.stem, Locale.parse(catalogue.locale), GNUTranslations(compiled))


def _can_be_filled(message: Message) -> bool:
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else message.string or ()
    try:
        return all(
            "{" not in form + english or holes_in(form) <= holes_in(english) for form in forms
        )
    except ValueError:
        return False
