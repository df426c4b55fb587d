"""Kinds of work, recognised by their words. They give a rule its scenario and area."""

from dataclasses import dataclass
from functools import lru_cache

from tracker.wording.phrases import Phrases


@dataclass(frozen=True, slots=True)
class Activity:
    # A name for the skill that would cover it.
    name: str
    scenario: str
    area: str


# The more specific come first.
_ACTIVITIES = Phrases({
    Activity(name, scenario, area): pattern
    for name, scenario, area, pattern in (
        ("changelog", "updating the changelog", "docs", r"change ?logs?|release notes"),
        ("commits", "writing a commit message", "", r"commit (?:messages?|subjects?|titles?)|co-authored\S*"),
        ("code-review", "handling a code review", "", r"(?:review|pr) comments?|code review|reviewers?"),
        ("pull-requests", "working on a pull request", "", r"prs?|pull requests?|merge requests?"),
        ("branching", "working with git branches", "", r"branch(?:es)?|worktrees?|rebas\w+|(?:on|to) (?:main|master)"),
        ("commits", "committing or pushing changes", "", r"commit(?:s|ted|ting)?|push(?:ed|ing)?|amend|git add"),
        ("releases", "preparing a release", "infra", r"releases?|semver|version bump|bump the version"),
        ("testing", "writing or running tests", "tests",
         r"tests?|testing|tested|pytest|vitest|jest|mock\w*|tdd|assert\w*|fixtures?"),
        ("deployment", "deploying or changing infrastructure", "infra",
         r"deploy\w*|helm|terraform|kubernetes|k8s|kubectl|docker\w*|staging"),
        ("ci", "changing or checking CI", "infra", r"ci|github actions?"),
        ("dependencies", "installing or updating dependencies", "config",
         r"p?npm|yarn|bun|pip|uv|poetry|dependenc\w+|deps|lock ?file"),
        ("database", "working with the database", "backend", r"migrations?|sql|database|db|postgres\w*|quer(?:y|ies)"),
        ("linting", "linting or formatting code", "config", r"lint\w*|prettier|eslint|ruff|fmt|formatter"),
        ("error-handling", "handling errors or logging", "backend",
         r"exceptions?|error handling|logg(?:er|ing)|panics?"),
        ("api-design", "working on an API", "backend", r"endpoints?|apis?"),
        ("documentation", "writing documentation or comments", "docs",
         r"docs?|readme|document\w+|docstrings?|comments?"),
        ("spreadsheets", "working on a spreadsheet", "", r"spreadsheets?|xlsx?|csv|excel"),
        ("presentations", "making slides", "docs", r"slides?|deck|pptx?"),
        ("charts", "making a chart", "", r"charts?|plots?|axis|axes|legend"),
        ("user-interface", "working on the user interface", "frontend",
         r"ui|ux|css|tailwind|buttons?|modals?|layout|fonts?|colou?rs?|icons?|components?"),
        ("writing", "writing for readers", "docs", r"e-?mails?|blog|posts?|tone|wording|spelling|jargon|em.?dash\w*"),
        ("planning", "planning work", "", r"plans?|planning|specs?"),
        ("debugging", "debugging", "", r"debug\w*|root cause"),
        ("scripts", "writing a script", "", r"scripts?"),
        ("code-style", "writing or changing code", "",
         r"functions?|methods?|variables?|imports?|types?|helpers?|class(?:es)?|refactor\w*|duplicat\w+|code|exports?|logic|hard.?cod\w+"),
    )
})  # fmt: skip


def activities_in(text: str) -> list[Activity]:
    return list(_ACTIVITIES.found_in(text))


@lru_cache(maxsize=4096)
def activity_in(text: str) -> Activity | None:
    return next(_ACTIVITIES.found_in(text), None)
