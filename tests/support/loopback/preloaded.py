"""What every fork begins with."""

import gc

import bot.cli.run  # noqa: F401
from bot.ui.i18n import Languages

_languages = Languages()
for code in _languages.codes:
    _languages.of(code)
gc.freeze()
