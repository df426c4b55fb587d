"""A repository's review comments, and whose words among them count."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import quote

from tracker.github.api import GitHubError, Repository

# Quoted lines are somebody else's words, and GitHub does not show HTML comments.
_NOT_THEIR_WORDS = re.compile(r"^[ \t]*>.*\n?|(?s:<!--.*?(?:-->|\Z))", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Comment:
    id: int
    pull: int
    # Empty for a bot, or an account that is gone.
    person: str
    text: str
    path: str
    hunk: str
    url: str
    created_at: datetime
    updated_at: str

    @classmethod
    def of(cls, row: dict[str, Any]) -> "Comment":
        user = row.get("user") or {}
        login = user.get("login", "")
        return cls(
            id=row["id"],
            pull=int(row["pull_request_url"].rpartition("/")[2]),
            person="" if user.get("type") == "Bot" or login.endswith("[bot]") else login,
            text=_NOT_THEIR_WORDS.sub("", (row.get("body") or "").replace("\r\n", "\n")).strip(),
            path=row.get("path") or "",
            hunk=row.get("diff_hunk") or "",
            url=row.get("html_url") or "",
            created_at=datetime.fromisoformat(row["created_at"]),
            updated_at=row["updated_at"],
        )


class Reviews:
    """Asks about each person and each pull request once."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self._pulls: dict[int, dict[str, Any]] = {}
        self._writers: dict[str, bool] = {}

    def changed_since(self, since: str) -> Iterator[list[Comment]]:
        """Pages of the comments written or edited since then, the oldest change first."""
        query = {"sort": "updated", "direction": "asc", **({"since": since} if since else {})}
        for page in self.repository.pages("pulls/comments", **query):
            yield [Comment.of(row) for row in page]
            self.repository.spare_the_limit()

    def ids_on(self, pull: int) -> set[int]:
        self.repository.spare_the_limit()
        return {row["id"] for page in self.repository.pages(f"pulls/{pull}/comments") for row in page}

    def pull(self, number: int) -> dict[str, Any]:
        if number not in self._pulls:
            self.repository.spare_the_limit()
            self._pulls[number] = self.repository.get(f"pulls/{number}")
        return self._pulls[number]

    def counts(self, comment: Comment) -> bool:
        """Nothing by the pull request's author does: an agent often writes under that name."""
        if not (comment.person and comment.text and self._can_write(comment.person)):
            return False
        return comment.person != (self.pull(comment.pull).get("user") or {}).get("login")

    def _can_write(self, login: str) -> bool:
        """Not by `author_association`: a member or a collaborator may have read access only."""
        if login not in self._writers:
            self.repository.spare_the_limit()
            try:
                level = self.repository.get(f"collaborators/{quote(login, safe='')}/permission")["permission"]
            except GitHubError as error:
                if error.status != 404:
                    raise
                level = "none"
            self._writers[login] = level in ("admin", "maintain", "write")
        return self._writers[login]
