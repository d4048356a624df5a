"""Refusals that are given in more than one place."""

from bot.ui.i18n import N_

NOT_ENTERED = N_("You are not in this tournament.")
SIGN_UP_CLOSED = N_("This tournament has started, so its sign-up is closed.")
TOURNAMENT_OVER = N_("That tournament is over.")
