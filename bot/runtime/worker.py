"""A process that runs the functions it is sent, one at a time, until its input closes.

So it cannot outlive the bot, however that ends. It imports only what those functions need.
"""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops us.
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    try:
        while True:
            _answer(*pickle.load(sys.stdin.buffer))
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        os._exit(0)  # The bot has gone, and a normal exit would try to write to it again.


def _answer(function: Callable[..., object], arguments: tuple[object, ...]) -> None:
    result, fault = None, None
    try:
        result = function(*arguments)
    except Exception as error:  # Its message could name a hidden card.
        fault = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
    pickle.dump((result, fault), sys.stdout.buffer)
    sys.stdout.buffer.flush()
