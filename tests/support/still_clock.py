"""A clock for a module to read in place of the real one, so that no verdict depends on speed."""


class StillClock:
    """Stands in for the `time` module. Only the test moves it."""

    def __init__(self):
        self.now = 0.0

    def time(self):
        return self.now

    monotonic = perf_counter = time
