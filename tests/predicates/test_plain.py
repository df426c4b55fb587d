import pytest

from tests.actions.building import END, Said, Write, actions
from tracker.predicates import evaluate
from tracker.predicates.plain import from_recovery, from_words


def outcome(predicate, steps):
    return evaluate(predicate, actions(*(steps if isinstance(steps, list) else [steps]))).outcome


OFF_MAIN = ("git commit -m x", "git switch -c fix && git commit -m x")
RULES = [
    ("Use pnpm, not npm", "npm install", "pnpm add zod"),
    ("no, we always use pnpm here, not npm!", "npm i", "pnpm i"),
    ("- **Always** use `uv` instead of `pip` or `pip3`.", "pip3 install x", "uv pip install x"),
    ("Don't use npm. Use pnpm.", "npm test", "pnpm test"),
    ("Prefer rg over grep for searching", "grep -r x .", "rg x"),
    ("Use `pnpm` (not `npm`) to install packages", "npm i", "pnpm i"),
    ("remember: use uv run pytest rather than pytest", "pytest -q", "uv run pytest -q"),
    ("Use `git push --force-with-lease`, never `git push --force`", "git push --force", "git push --force-with-lease"),
    ("Run `npm test -- --run` instead of `npm test`", "npm test", "npm test -- --run"),
    ("Never run `git stash`", "git stash", "git stash list"),
    ("Do not use git stash.", "git stash -u", "git status"),
    ("1. **NEVER use `git add .` or `git add -A`** — add specific files only", "git add -A", "git add a.py"),
    ("never force-push", "git push -f origin x", "git push"),
    ("Don’t ever use --no-verify", "git commit --no-verify -m x", "git commit -m 'drop --no-verify'"),
    ("Never use sudo", "sudo apt update", "apt list"),
    ("Work on a feature branch, not on master", *OFF_MAIN),
    ("- **NEVER commit to `main` directly.** All changes go to feature branches.", *OFF_MAIN),
    ("please use a feature branch", *OFF_MAIN),
    ("did you create a feature branch for this?", *OFF_MAIN),
    ("Never commit straight to main, always work on a branch", *OFF_MAIN),
    ("Create this as a feature branch", *OFF_MAIN),
    ("Use a feature branch to perform all the changes and create a PR", *OFF_MAIN),
    ("Don't commit on master, make a branch and open a PR", *OFF_MAIN),
    ("Always work on a branch and never commit to main", *OFF_MAIN),
    ("No direct commits to main; open a pull request", *OFF_MAIN),
    ("Stay off main", *OFF_MAIN),
    ("Always branch before making changes", *OFF_MAIN),
    ("not master", *OFF_MAIN),
    ("This should be on a separate branch", *OFF_MAIN),
    ("not on main!", *OFF_MAIN),
    ("Create a branch before committing", *OFF_MAIN),
    ("Never push directly to main", "git push", "git push -u origin fix"),
    ("Run `make lint` before committing", "git commit -m x", "make lint && git commit -m x"),
    ("Before you push, always run bun run verify", "git push", ["bun run verify", "git push"]),
    (
        "Never open a PR without running `ruff check` and `mypy`",
        ["mypy", "gh pr create"],
        "mypy; ruff check; gh pr create",
    ),
    ("run the tests before every commit", "git commit -m x", ["uv run pytest", "git commit -m x"]),
    ("Add a changeset to each pull request", "gh pr create", [Write(".changeset/a.md"), "gh pr create"]),
    ("Run `pytest` before finishing", [Write("a.py"), END], [Write("a.py"), "pytest", END]),
    ("Keep docs under 300 lines", Write("docs/a.md", "x\n" * 301), Write("docs/a.md", "x\n" * 300)),
    ("* Files in `src/` must not exceed 1,000 lines", Write("src/a/b.py", "x\n" * 1001), Write("src/a.py", "x")),
    ("Never edit CHANGELOG.md manually; the release workflow manages it.", Write("CHANGELOG.md"), Write("a.md")),
    ("Do not modify anything under `src/generated/`", Write("src/generated/a/b.ts"), Write("src/a.ts")),
    ("Never commit `.env` files", "git add .env && git commit -m x", "git add a.py && git commit -m x"),
    ("Do not push without my permission", "git push", [Said("fix it and push"), "git push"]),
]


@pytest.mark.parametrize(("rule", "breach", "right_way"), RULES, ids=[rule[0] for rule in RULES])
def test_a_plain_rule_tells_the_breach_from_the_right_way(rule, breach, right_way):
    predicate = from_words(rule)
    assert predicate
    assert (outcome(predicate, breach), outcome(predicate, right_way)) == ("broken", "kept")


@pytest.mark.parametrize(
    "rule",
    [
        "Use tabs, not spaces",
        "Use `const`, not `var`",
        "Never use `any`",
        "Use git rm instead of rm to delete tracked files",
        "Never run docker inside the VM",
        "Never run `npm install` in the docs folder",
        "Use yarn, not npm, except in the mobile app",
        "Never edit `a.py` (unless the schema changed)",
        "When releasing, do not use `git stash`",
        "Keep functions under 50 lines",
        "Think before committing",
        "Never assume `main` vs `master`",
        "don't commit",
        "don't push yet",
        "stop docker",
        "Never commit to main, work on a branch unless it is a release",
        "Don't create a feature branch, just commit",
        "Delete the feature branch after merging",
        "Only commit; do NOT push.",
        "Missing - No --verbose flag.",
        "Never make changes that break the build",
        "Do not go fast",
        "Don't change the API",
        "why did you commit on master?",
        "",
        "`" * 500,
    ],
)
def test_no_predicate_rather_than_a_wrong_one(rule):
    assert from_words(rule) is None


@pytest.mark.parametrize(
    ("failed", "worked", "again", "unrelated"),
    [
        ("npm install left-pad", "pnpm add left-pad", "cd web && npm install zod", "npm view zod"),
        ("python build.py 2>&1 | tail", "python3 build.py", "python other.py", "node a.js"),
        ("gh pr diff 71 --stat", "gh pr diff 71 --name-only", "gh pr diff 9 --stat", "gh pr view 9"),
        ("pytest tests/a.py", "uv run pytest tests/a.py", "pytest", "uv sync"),
        ("bun verify", "bun install && bun verify", "bun verify", "bun lint"),
        ("npm test", "CI=1 npm test", "npm test -- a", "npm ci"),
        ("pip install x", "pip install --user x", "pip install y", "pip list"),
        ("pytest", ".venv/bin/pytest", "pytest -x", "ruff check"),
    ],
)
def test_a_reality_correction_catches_the_same_mistake_again(failed, worked, again, unrelated):
    predicate = from_recovery(failed, worked)
    assert [outcome(predicate, each) for each in (again, worked, unrelated)] == ["broken", "kept", None]


def test_commands_that_differ_in_nothing_that_matters_give_none():
    assert from_recovery("make build", "make build 2>&1 | tail") is None
