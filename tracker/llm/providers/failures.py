"""Sorting a provider's failure by what the caller should do about it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from tracker.llm.types import BadReply, Busy, ModelDown, ModelError, TimedOut

CUT_OFF = "the reply was cut off at the model's length limit"
REFUSED = "the model refused to answer"

_NO_ACCESS = re.compile(
    r"not logged in|/login|log ?in again|unauthori[sz]ed|authentication|invalid.{0,12}key|credit balance|"
    r"insufficient.quota|billing.(hard|not)|usage limit|hit your .{0,12}limit|model.not.found",
    re.IGNORECASE,
)
_BUSY = re.compile(r"rate.?limit|too many requests|overloaded", re.IGNORECASE)
_TOO_LONG = re.compile(r"too long|context.(length|window|size)|output token maximum|usage polic", re.IGNORECASE)


def failure(
    message: str, *, status: int | None = None, retry_after: float | None = None, otherwise: type[ModelError]
) -> ModelError:
    if status in (401, 402, 403, 404) or _NO_ACCESS.search(message):
        return ModelDown(message)
    if _TOO_LONG.search(message):
        return BadReply(message)
    if status in (408, 409, 429) or (status or 0) >= 500 or _BUSY.search(message):
        return Busy(message, retry_after)
    return BadReply(message) if status else otherwise(message)


def last_lines(output: str) -> str:
    """A program's parting words, which is where it names the cause."""
    return " ".join(output.strip().splitlines()[-2:]) or "no message"


@contextmanager
def sdk_failures(sdk: ModuleType, server: str) -> Iterator[None]:
    """The anthropic and openai packages give their errors the same names."""
    try:
        yield
    except sdk.APITimeoutError as error:
        raise TimedOut(f"{server} timed out") from error
    except sdk.APIConnectionError as error:
        cause = str(error.__cause__ or error)
        dropped = re.search("disconnected|reset|closed", cause)
        raise (Busy if dropped else ModelDown)(f"cannot reach {server}: {cause}") from error
    except sdk.APIStatusError as error:
        wait = error.response.headers.get("retry-after", "")
        raise failure(
            f"{server} answered {error.status_code}: {_reason(error.body) or error.message}",
            status=error.status_code,
            retry_after=float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None,
            otherwise=BadReply,
        ) from error
    except (sdk.APIError, ValueError, AttributeError, LookupError, TypeError) as error:
        # The SDKs do not validate a 200, so a proxy's login page fails only when it is read.
        raise ModelDown(f"{server} did not answer like a model's API ({error})") from error


def _reason(body: object) -> str:
    if isinstance(body, dict):
        reason, code = _reason(body.get("error") or body.get("message")), body.get("code")
        # OpenAI answers 429 both for a rate limit and for an empty account; only the code tells them apart.
        return f"{reason} ({code})" if code and isinstance(code, str) else reason
    return body if isinstance(body, str) else ""
