"""Refusals that are given in more than one place."""

from bot.ui.i18n import N_

NO_VARIANT = N_("This server has no such variant. Pick one from the list that appears.")
VARIANT_CHANGED = N_(
    "That variant was changed or deleted after I asked. Use `/war-admin save-variant` again."
)
VARIANT_AND_MODE = N_("A variant has its own mode. Leave out `mode` or `variant`.")
