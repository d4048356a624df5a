"""Discord's ways of saying no."""

import math
from typing import Any

_STATUS_AND_TEXT = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
    200000: (400, "Message was blocked by automatic moderation"),
    400001: (403, "Access to file uploads has been limited for this guild"),
}


class Refusal(Exception):
    """An error answer. A JSON error code brings its usual HTTP status with it."""

    def __init__(
        self,
        code: int = 0,
        *,
        status: int | None = None,
        retry_after: float = 0.1,
        is_global: bool = False,
    ) -> None:
        usual_status, text = _STATUS_AND_TEXT.get(code, (400, f"HTTP {status}"))
        super().__init__(text)
        self.code = code
        self.status = status or usual_status
        self.body: dict[str, Any] = {"code": code, "message": text}
        self.headers: dict[str, str] = {}
        if self.status == 429:
            if not code:
                self.body = {"message": "You are being rate limited."}
            self.body |= {"retry_after": round(retry_after, 3), "global": is_global}
            self.headers = {
                "Retry-After": str(math.ceil(retry_after)),
                "X-RateLimit-Scope": "global" if is_global else "user",
            } | ({"X-RateLimit-Global": "true"} if is_global else {})


class Violation(Refusal):
    """A request that no correct bot makes, and so fails the test."""

    def __init__(self, reason: str) -> None:
        super().__init__(50035)
        self.reason = reason
