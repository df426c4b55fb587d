"""A branch that the repository does not have."""

import re
from collections.abc import Iterator

from tracker.rules.facts.claims import Claim, Spoken
from tracker.rules.facts.repository import TRUNKS, Repository

_LONG_LIVED = (*TRUNKS, "develop", "staging")
_NAME = re.compile(rf"(?:(?<=origin/)|(?<=heads/)|(?<![\w./@:$-]))({'|'.join(_LONG_LIVED)})(?![\w/(-]|\.\w)")
_ABOUT_GIT = re.compile(
    r"\b(?:git|gh|branch\w*|commit\w*|push\w*|pull\w*|merg\w+|rebas\w+|checkout|PRs?|worktrees?|origin)\b",
    re.IGNORECASE,
)
_CERTAIN_BEFORE = re.compile(
    r"(?:origin[/ ]|heads/|--base[ =]|\bbranch(?: is|:)? [`*\"']*|\bgit (?:checkout|switch|rebase|merge|diff|log) )$",
    re.IGNORECASE,
)
_CERTAIN_AFTER = re.compile(r"[`*\"']* branch\b|\.{2,3}(?:HEAD|\w)", re.IGNORECASE)
_PREPOSITION = re.compile(
    r"\b(?:to|on|in|into|onto|from|off|of|against|with|not|never|targets?|entering|reach(?:es)?|latest)\s+[*\"']*$",
    re.IGNORECASE,
)
# In "the main thread" and "on main pages" it is an adjective.
_STANDS_ALONE = re.compile(
    r"[*\"']*(?:\s*(?:$|[^\w\s])|\s+(?:directly|first|before|after|and|or|unless|without|except|via|when|only|is)\b)",
    re.IGNORECASE,
)
_ELSEWHERE = re.compile(r"https?://|\bupstream\b|\b(?:other|another|their) repo|\b(?:formerly|renamed|used to)\b", re.I)


def wrong_branches(spoken: Spoken, repository: Repository) -> Iterator[Claim]:
    for found in _NAME.finditer(spoken.text):
        name = found[1]
        if not _names_a_branch(found, spoken) or name in repository.branches:
            continue
        default = repository.default_branch
        # "`main` or `master`" is right whichever it is.
        if not default or spoken.names(default) or _ELSEWHERE.search(spoken.text):
            continue
        if name in TRUNKS and (default in TRUNKS or repository.knows_every_branch):
            why = f"There is no branch `{name}`: the default branch is `{default}`."
            yield Claim(name, default, why, found.span(), default)
        elif repository.knows_every_branch and _is_marked(found):
            yield Claim(name, "", f"There is no branch `{name}`.", found.span())


def _names_a_branch(found: re.Match[str], spoken: Spoken) -> bool:
    before, after = spoken.text[: found.start()], spoken.text[found.end() :]
    if _CERTAIN_BEFORE.search(before) or _CERTAIN_AFTER.match(after):
        return True
    if before.endswith("`") and after.startswith("`"):
        is_code = re.match(r"` (?:field|function|entry|key|module|package|process|thread|element)", after)
        return not is_code and bool(_ABOUT_GIT.search(f"{spoken.passage} {spoken.setting}"))
    return bool(
        _PREPOSITION.search(before)
        and _STANDS_ALONE.match(after)
        and _ABOUT_GIT.search(f"{spoken.passage} {spoken.setting}")
    )


def _is_marked(found: re.Match[str]) -> bool:
    """`staging` is also a server, and `develop` a verb."""
    return bool(
        _CERTAIN_BEFORE.search(found.string[: found.start()]) or _CERTAIN_AFTER.match(found.string, found.end())
    )
