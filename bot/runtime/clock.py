"""The time, as waits need it and as Discord tells it."""

import time
from collections.abc import Callable

# How fast the estimate of the skew may fall, in seconds a second, so that old readings expire.
_DRIFT = 0.001
_IDS_COUNT_FROM = 1_420_070_400_000  # The start of 2015, in milliseconds.


class Clock:
    """Seconds since 1970, read from the host once and then counted monotonically.

    Setting the host's clock therefore moves no deadline. The host may have been wrong to begin
    with, so whatever people see, Discord stamps or the calendar decides goes through `skew`.
    """

    def __init__(self, host_time: float) -> None:
        self._origin = host_time - time.monotonic()
        self._heard_at: float | None = None
        self.skew = 0.0  # Discord's time less ours.
        self.on_first_heard: Callable[[], None] = lambda: None

    @property
    def heard(self) -> bool:
        """Until then, `on_discord` is only the host's guess."""
        return self._heard_at is not None

    def now(self) -> float:
        return self._origin + time.monotonic()

    def on_discord(self) -> float:
        return self.now() + self.skew

    def hear(self, stamped: float) -> None:
        """Learn from an event that Discord stamped. The least delayed one tells its time best."""
        now = self.now()
        if self._heard_at is None:
            self.skew = stamped - now
            self.on_first_heard()
        else:
            self.skew = max(stamped - now, self.skew - _DRIFT * (now - self._heard_at))
        self._heard_at = now

    def hear_id(self, new_id: int) -> None:
        """The id of an interaction or a message holds the millisecond in which it was made."""
        self.hear(((new_id >> 22) + _IDS_COUNT_FROM) / 1000)
