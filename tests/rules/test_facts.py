import json

import pytest

from tests.loading.helpers import checkout, commit, git
from tracker.rules.facts import Repository, stale_facts


def package(**scripts):
    return json.dumps({"scripts": scripts, "devDependencies": {"vitest": "1"}})


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    before = {"package.json": package(unit="vitest run"), "tools/ship.sh": "echo ship\n", "docs/old.md": "Old\n"}
    root = checkout(tmp_path_factory.mktemp("facts"), before, branch="master")
    after = {"tools/ship.sh": None, "bin/ship.sh": "echo ship\n", "docs/old.md": None, "docs/new.md": "Other\n"}
    after |= {"package.json": package(**{"test:unit": "vitest run", "typecheck": "tsc", "build": "vite"})}
    commit(root, after | {"pnpm-lock.yaml": "", "Makefile": "check-all:\n\ttrue\n"})
    return Repository(root)


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("- **NEVER commit to `main` directly.**", "- **NEVER commit to `master` directly.**"),
        ("If on main: stop and make a branch.", "If on master: stop and make a branch."),
        ("Rebase the main package on origin/main.", "Rebase the main package on origin/master."),
        ("Open PRs with `gh pr create --base main`.", "Open PRs with `gh pr create --base master`."),
        ("Run `npm install`, then `npm run build`.", "Run `pnpm install`, then `pnpm run build`."),
        ("Add it with `npm i -D lodash`.", "Add it with `pnpm add -D lodash`."),
        ("Use yarn for everything.", "Use pnpm for everything."),
        ("Run `npm run unit` before pushing to main.", "Run `pnpm run test:unit` before pushing to master."),
        ("Run `pnpm run type-check` and `make check_all`.", "Run `pnpm run typecheck` and `make check-all`."),
        ("Release with `./tools/ship.sh`.", "Release with `./bin/ship.sh`."),
        ("Run `pnpm run e2e` first.", ""),
        ("Read docs/old.md first.", ""),
        ("Use npm, not pnpm.", ""),
    ],
)
def test_a_wrong_fact_is_mended_where_the_right_one_is_known(line, mended, shop):
    assert {fact.new for fact in stale_facts(f"# Shop\n\n{line}\n", shop)} == {mended}


@pytest.mark.parametrize(
    "line",
    [
        "Never commit to `main` or `master`.",
        "Commit the main entry point, and keep work off the main thread.",
        "The `main` field of package.json is set at each commit.",
        "Pull from `main` of https://example.com/upstream.",
        "Deploy each commit to staging.",
        "Never use `npm install`; use pnpm.",
        "Run `npm install -g corepack`, then `npm publish`.",
        "Use pnpm instead of npm.",
        "Run `pnpm run vitest` or `pnpm run test:*`. Then make sure it passes.",
        "Types are in `src/types.ts`, and pages in `docs/guide.md`.",
        "Write the notes to `docs/old.md`.",
    ],
)
def test_what_the_repository_does_not_contradict_is_left_alone(line, shop):
    assert stale_facts(f"# Shop\n\n{line}\n", shop) == []


def test_a_branch_is_only_missing_where_every_branch_is_known(home):
    text = "Branch from origin/develop, and never push to `main`.\n"
    root = checkout(home, {}, branch="feature")
    assert stale_facts(text, Repository(root)) == stale_facts(text, Repository(home)) == []
    git(root, "update-ref", "refs/remotes/origin/main", "HEAD")
    assert [(fact.says, fact.new) for fact in stale_facts("Branch from origin/develop.\n", Repository(root))] == [
        ("develop", "")
    ]


def test_garden_reports_a_stale_fact_and_its_diff_mends_only_the_branch(home, cli):
    rule = "# Shop\n\nSee [the guide](docs/git.md).\n\nThe main thing: never commit to `main`.\n"
    root = checkout(home, {"CLAUDE.md": rule, "docs/git.md": "Rebase on origin/main.\n"}, branch="master")
    result = cli("garden", root, "--propose", "--json")
    assert result.code == 1
    assert [(each["file"], each["kind"], each["replacement"]) for each in result.json["findings"]] == [
        ("CLAUDE.md", "STALE-FACT", "master"),
        ("docs/git.md", "STALE-FACT", "master"),
    ]
    assert "+The main thing: never commit to `master`." in result.json["proposals"][0]["diff"]
