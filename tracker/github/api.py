"""One repository's calls, and what each way of failing means for the person."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_string
from email.message import Message
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from tracker.lib.errors import Refusal
from tracker.lib.redact import safe
from tracker.lib.text import one_line

TIMEOUT_SECONDS = 60
PER_PAGE = 100
# The hourly allowance is the person's own, so reading stops while some is left for their other tools.
CALLS_SPARED = 50
_NOT_SIGNED_IN = 4


class GitHubError(Refusal):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class RateLimited(GitHubError):
    """Nothing is wrong but the hour."""


@dataclass
class Repository:
    host: str
    # owner/repo
    name: str
    _calls_left: int | None = None
    _renewed: str = ""

    @classmethod
    def at(cls, address: str) -> "Repository | None":
        """`address` is host/owner/repo. Any host can be a GitHub Enterprise server."""
        parts = address.split("/")
        return cls(parts[0], "/".join(parts[1:])) if len(parts) == 3 and all(parts) and ":" not in address else None

    def __str__(self) -> str:
        return f"{self.host}/{self.name}"

    def get(self, path: str, **query: object) -> Any:
        return self._call("GET", path, query)[0]

    def post(self, path: str, **fields: object) -> Any:
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "body.json")).write_text(json.dumps(fields), encoding="ascii")
            return self._call("POST", path, {}, "--input", str(file))[0]

    def pages(self, path: str, **query: object) -> Iterator[list[dict[str, Any]]]:
        for page in count(1):
            rows, headers = self._call("GET", path, {**query, "per_page": PER_PAGE, "page": page})
            yield rows
            if 'rel="next"' not in headers.get("Link", ""):
                return

    def spare_the_limit(self) -> None:
        """For work that can wait: raises RateLimited once few calls are left."""
        if self._calls_left is not None and self._calls_left <= CALLS_SPARED:
            raise RateLimited(f"GitHub's rate limit is nearly used up{self._renewed}.")

    def _call(self, method: str, path: str, query: dict[str, object], *options: str) -> tuple[Any, Message]:
        route = f"repos/{self.name}/{path}" + (f"?{urlencode(query)}" if query else "")
        done = _run_gh(["--hostname", self.host, "--include", "--method", method, route, *options])
        head, _, body = done.stdout.partition("\n\n")
        status_line, _, header_lines = head.partition("\n")
        if not status_line.startswith("HTTP/"):
            if done.returncode == _NOT_SIGNED_IN or "gh auth login" in done.stderr:
                raise self._signed_out()
            raise GitHubError(f"gh could not reach {self.host}: {safe(one_line(done.stderr), 300)}.")
        status, headers = int(status_line.split()[1]), message_from_string(header_lines)
        self._note_limit(headers)
        try:
            value = json.loads(body)
        except ValueError:
            raise GitHubError(f"{self.host} answered {status}, but not as GitHub's API does.", status) from None
        if status >= 300:
            raise self._failure(status, value, headers)
        return value, headers

    def _note_limit(self, headers: Message) -> None:
        left, reset = headers.get("X-RateLimit-Remaining", ""), headers.get("X-RateLimit-Reset", "")
        self._calls_left = int(left) if left.isdecimal() else None
        self._renewed = f" until {datetime.fromtimestamp(int(reset), UTC):%H:%M} UTC" if reset.isdecimal() else ""

    def _signed_out(self) -> GitHubError:
        return GitHubError(f"gh is not signed in to {self.host}. Run `gh auth login --hostname {self.host}`.", 401)

    def _failure(self, status: int, value: Any, headers: Message) -> GitHubError:
        details = [each.get("message", "") for each in value.get("errors", []) if isinstance(each, dict)]
        said = safe(one_line(" ".join([value.get("message", ""), *details])), 300)
        if status == 401:
            return self._signed_out()
        if status == 429 or (
            status == 403 and (self._calls_left == 0 or "rate limit" in said or "Retry-After" in headers)
        ):
            return RateLimited(f"GitHub's rate limit is used up{self._renewed}.", status)
        if status in (403, 404):
            return GitHubError(
                f"The account that gh is signed in to has no access to {self} ({status} {said}).", status
            )
        return GitHubError(f"{self} answered {status}: {said}", status)


def _run_gh(arguments: list[str]) -> subprocess.CompletedProcess[str]:
    # Whatever the person's shell asks of gh's looks, the answer must be plain JSON.
    variables = {name: value for name, value in os.environ.items() if name not in ("GH_FORCE_TTY", "CLICOLOR_FORCE")}
    try:
        return subprocess.run(
            ["gh", "api", *arguments],
            stdin=subprocess.DEVNULL,
            env=variables | {"GH_PROMPT_DISABLED": "1", "GH_NO_UPDATE_NOTIFIER": "1"},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except FileNotFoundError:
        raise GitHubError(
            "GitHub's `gh` is not on PATH. Install it from cli.github.com, then `gh auth login`."
        ) from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitHubError(f"gh could not be run: {error}") from error
