"""Every sentence that a player reads goes through a Translator, which is always passed in."""

from bot.ui.i18n.languages import Languages
from bot.ui.i18n.translator import N_, Translator

__all__ = ["N_", "Languages", "Translator"]
