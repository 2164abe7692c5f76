"""What an HTTP failure means for a run: wait and retry, give up on one case, or stop."""

import json
import math
import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from typing import Any

from voxcheck.core.errors import Fatal, Outage, Unscored

_BAD_KEY = re.compile(r"API_KEY_INVALID|invalid_api_key|API key (not valid|expired)", re.I)
_NO_MODEL = re.compile(
    r"model_not_found|unknown model|invalid model|pinned to"
    r"|\bmodel\b\S* (\S+ )?(does not exist|(is |was )?not found)",
    re.I,
)
# Gemini sends a delay with these too, though waiting cannot help within a run.
_NO_QUOTA = re.compile(r"insufficient_quota|billing_hard_limit|\blimit: 0(?![.\d]*[1-9])|PerDay")
_BAD_SETTING = re.compile(
    r"unsupported_(parameter|value)|unknown_parameter|FAILED_PRECONDITION|thinking.(level|budget)"
    r"|(instruction|JSON mode) is not enabled",
    re.I,
)
_DEAF = re.compile(r"audio input is not supported|not a multimodal model", re.I)
_RETRY_DELAY = re.compile(r'"retry_?delay": "(\d+(?:\.\d+)?)s"', re.I)
_PASSING = (408, 409, 425, 429, 499)


def failure(status: int, body: Any, headers: Mapping[str, str], key_advice: str) -> Unscored:
    """The exception for a response that is not a success."""
    whole = json.dumps(body, default=str)
    cause = f"HTTP {status}: {_message(body)}"
    if status in (401, 403) or (status == 400 and _BAD_KEY.search(whole)):
        return Fatal(f"the key was refused. {key_advice} ({cause})")
    if status == 402 or (status < 500 and _NO_QUOTA.search(whole)):
        return Fatal(f"the quota is used up. Check the account's plan and billing ({cause})")
    if (
        status in (404, 405, 410, 501)
        or status < 400
        or (status == 400 and _NO_MODEL.search(whole))
    ):
        return Fatal(f"no such model answers there. Check its name and base_url ({cause})")
    if status == 400 and _BAD_SETTING.search(whole):
        return Fatal(f"the service does not take these settings. Change them ({cause})")
    if _DEAF.search(whole):
        return Fatal(f"the served model does not hear audio. Choose one that does ({cause})")
    if status in _PASSING or status >= 500:
        return Outage(cause, _wait(headers, whole))
    return Unscored(f"the request was rejected ({cause})")


def _message(body: Any) -> str:
    for key in ("error", "detail", "message"):
        if isinstance(body, Mapping) and body.get(key):
            body = body[key]
    return " ".join(str(body or "no message").split())


def _wait(headers: Mapping[str, str], body: str) -> float | None:
    """The longest delay, in seconds, that the response asks for."""
    waits = [_number(headers.get("retry-after-ms")) / 1000]
    if after := headers.get("retry-after"):
        try:
            waits.append(max(0.0, parsedate_to_datetime(after).timestamp() - time.time()))
        except ValueError:
            waits.append(_number(after))
    if delay := _RETRY_DELAY.search(body):
        waits.append(math.floor(float(delay[1])) + 1)  # Gemini rounds its delay down
    return max((wait for wait in waits if 0 <= wait < math.inf), default=None)


def _number(text: str | None) -> float:
    try:
        return float(text or "")
    except ValueError:
        return math.nan
