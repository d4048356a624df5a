"""Refusals that are given in more than one place."""

from bot.ui.i18n import N_

DAILY_SPENT = N_("You have had today's attempt. There is a new deal at midnight UTC.")
DAILY_GONE = N_("I do not have that attempt of yours. `/war daily` opens today's deal.")
