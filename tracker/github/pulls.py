"""Opening a pull request once, and what became of it."""

from dataclasses import dataclass
from typing import Any

from tracker.github.api import Repository


@dataclass(frozen=True, slots=True)
class Pull:
    number: int
    url: str
    is_open: bool
    # The commit that the merge put on the base branch; empty unless it was merged.
    merged_as: str

    @classmethod
    def of(cls, row: dict[str, Any]) -> "Pull":
        merged = row.get("merged_at") or row.get("merged")
        merged_as = (row.get("merge_commit_sha") or row["head"]["sha"]) if merged else ""
        return cls(row["number"], row["html_url"], row["state"] == "open", merged_as)


def find(repository: Repository, branch: str, commit: str) -> Pull | None:
    """The branch's open pull request, or the one that ended on this commit. An older one only shared the name."""
    rows = repository.get("pulls", head=f"{repository.name.partition('/')[0]}:{branch}", state="all")
    return next((Pull.of(row) for row in rows if row["state"] == "open" or row["head"].get("sha") == commit), None)


def create(repository: Repository, *, branch: str, base: str, title: str, body: str) -> Pull:
    return Pull.of(repository.post("pulls", title=title, head=branch, base=base, body=body))


def fetch(repository: Repository, number: int) -> Pull:
    return Pull.of(repository.get(f"pulls/{number}"))


def patch_of(repository: Repository, number: int) -> str:
    """The hunks of all its files, as they stood at the end."""
    return "\n".join(row.get("patch") or "" for page in repository.pages(f"pulls/{number}/files") for row in page)
