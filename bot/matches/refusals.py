"""Why something that a person asked for was not done. `screens.errors` puts each in words."""

from enum import Enum, auto


class Reason(Enum):
    STALE = auto()  # A repeated click, or one from a table that has moved on.
    NO_MATCH = auto()
    OVER = auto()
    ONLOOKER = auto()
    OUT = auto()
    YOURSELF = auto()
    OTHER_BOT = auto()
    NOT_A_MEMBER = auto()
    CANNOT_SEE = auto()
    NOT_INVITED = auto()
    ALREADY_ACCEPTED = auto()
    ALREADY_SEATED = auto()
    NOT_SEATED = auto()
    NOT_HOST = auto()
    HOST_IS_HERE = auto()
    FULL = auto()
    TOO_FEW = auto()
    CANNOT_PLAY_CARD = auto()
    LATE_SLAP = auto()
    NO_REMATCH = auto()
    NO_RECORD = auto()
    CANNOT_POST = auto()
    NOT_YOURS = auto()
    UNKNOWN_BUTTON = auto()
    NEEDS_MANAGE_MESSAGES = auto()
    NEEDS_MANAGE_SERVER = auto()
    IDLE_TIMES = auto()
    SHOT_CLOCK = auto()
    LEVEL_OF_A_PERSON = auto()
    CANNOT_MAKE_THREAD = auto()
    TOO_MANY_CHANNELS = auto()
    TOO_MANY_MATCHES = auto()
    TOO_OFTEN = auto()
    LEFTOVER_COMMAND = auto()
    OUTDATED_COMMAND = auto()


class Refused(Exception):
    """Nothing was changed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.name)
        self.reason = reason
