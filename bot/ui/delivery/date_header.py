"""Reading Discord's time off its answers. The first is the login's, so no click is waited for."""

from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz

import aiohttp


def hear_dates(trace: aiohttp.TraceConfig, hear: Callable[[float], None]) -> None:
    """Only the API's own answers count: an error page or a cached picture may be another's."""

    async def end(_: object, __: object, call: aiohttp.TraceRequestEndParams) -> None:
        from_the_api = call.response.ok and "Authorization" in call.headers
        if from_the_api and (date := parsedate_tz(call.response.headers.get("Date", ""))):
            hear(mktime_tz(date))

    trace.on_request_end.append(end)
