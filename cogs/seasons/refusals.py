"""Why a role cannot be a champion's prize."""

from bot.ui.i18n import N_

ROLE_HAS_RIGHTS = N_(
    "That role carries moderation or management rights, so it cannot be a prize. "
    "Nothing was changed."
)
ROLE_IS_SPECIAL = N_(
    "Nobody can hand out that role: it is everyone's, or an app manages it. Nothing was changed."
)
ROLE_ABOVE_YOU = N_(
    "You could not hand out that role yourself. "
    "That takes Manage Roles, and a role above it. Nothing was changed."
)
ROLE_ABOVE_ME = N_(
    "I cannot hand out that role. I need Manage Roles, and a role above it. Nothing was changed."
)
ROLE_UNCHECKED = N_(
    "That role might moderate a channel that is hidden from me, so it cannot be a prize. "
    "Give me View Channel in every channel and category, or name a `channel` with no `role`."
)
