"""Discord's rate limits on requests. The global one is documented; the others are as reported."""

import time
from dataclasses import dataclass

from .refusals import Refusal


@dataclass
class _Bucket:
    """A window that opens with its first request."""

    limit: int
    seconds: float
    remaining: int = 0
    resets_at: float = 0

    @property
    def reset_after(self) -> float:
        return max(round(self.resets_at - time.monotonic(), 3), 0) + 0.001

    def take(self) -> bool:
        if (now := time.monotonic()) >= self.resets_at:
            self.remaining, self.resets_at = self.limit, now + self.seconds
        if not self.remaining:
            return False
        self.remaining -= 1
        return True


class Limits:
    def __init__(self, *, enforced: bool) -> None:
        self._enforced = enforced
        self._global = _Bucket(50, 1)
        self._blocked = _Bucket(0, 0)
        self._buckets: dict[tuple[str, str], _Bucket] = {}

    def block(self, seconds: float) -> None:
        """Refuse all that the global limit covers for this long, whether or not it is enforced."""
        self._blocked.resets_at = time.monotonic() + seconds

    def admit(self, method: str, path: str, headers: dict[str, str]) -> None:
        """Count a request and add its X-RateLimit headers, or raise a 429."""
        _, root, *rest = path.split("/")
        if root not in ("interactions", "webhooks"):
            if time.monotonic() < self._blocked.resets_at:
                raise Refusal(status=429, retry_after=self._blocked.reset_after, is_global=True)
            if self._enforced and not self._global.take():
                raise Refusal(status=429, retry_after=self._global.reset_after, is_global=True)
        if not self._enforced:
            return
        match root, rest:
            case "channels", [channel, "messages", *_]:
                name, owner, fresh = f"channel-{method.lower()}", channel, _Bucket(5, 5)
            case "channels", [channel, "threads"]:  # Unknown, so made tight enough to be met.
                name, owner, fresh = "threads", channel, _Bucket(10, 2)
            case "users", ["@me", "guilds"]:
                name, owner, fresh = "guilds", "", _Bucket(1, 1)
            case "webhooks", [_, token, *_]:
                name, owner, fresh = "token", token, _Bucket(5, 2)
            case _:
                return
        bucket = self._buckets.setdefault((name, owner), fresh)
        admitted = bucket.take()
        headers |= {
            "X-RateLimit-Limit": str(bucket.limit),
            "X-RateLimit-Remaining": str(bucket.remaining),
            "X-RateLimit-Reset": f"{time.time() + bucket.reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{bucket.reset_after:.3f}",
            "X-RateLimit-Bucket": name,
        }
        if not admitted:
            raise Refusal(status=429, retry_after=bucket.reset_after)
