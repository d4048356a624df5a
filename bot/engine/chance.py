"""Every random choice of a match, drawn from its secret seed.

The generator and the shuffle are our own, so that no Python upgrade can change a replay.
"""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

_T = TypeVar("_T")
_BLOCK_BYTES = 32


@lru_cache(maxsize=256)
def _block(seed: str, counter: int) -> bytes:
    return hashlib.sha256(f"{seed}:{counter}".encode()).digest()


@lru_cache(maxsize=256)
def fingerprint(seed: str) -> str:
    """What the table shows from the deal on: the SHA-256 of the seed's text."""
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(slots=True)
class Chance:
    """The bytes of SHA-256("seed:0"), SHA-256("seed:1") and so on, and how many are spent."""

    seed: str
    spent: int = 0

    def below(self, bound: int) -> int:
        """A fair number from 0 up to, but not including, `bound`."""
        if bound > 256:
            while (number := self.below(256) * 256 + self.below(256)) >= 65536 - 65536 % bound:
                pass
            return number % bound
        # Bytes past the last whole multiple of the bound would favour small numbers.
        fair = 256 - 256 % bound
        while True:
            byte = _block(self.seed, self.spent // _BLOCK_BYTES)[self.spent % _BLOCK_BYTES]
            self.spent += 1
            if byte < fair:
                return byte % bound

    def shuffle(self, items: list[_T]) -> None:
        """Fisher-Yates, in place."""
        last = len(items) - 1
        while last > 0:
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
            last -= 1
