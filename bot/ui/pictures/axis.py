"""The numbers that label a chart's axis."""

_MOST_TICKS = 5
_ROUND_NUMBERS = [step * 10**power for power in range(5) for step in (1, 2, 5)]


def ticks(low: int, high: int) -> range:
    step = next(step for step in _ROUND_NUMBERS if (high - low) / step <= _MOST_TICKS)
    return range(-(-low // step) * step, high + 1, step)
