import codecs
import subprocess

import pytest

from audit.garden.scan import scan
from tests.factories import write_skill
from tests.skillfiles.files import put
from tracker.lib.errors import BadInput


@pytest.fixture
def root(tmp_path):
    (tmp_path / "repo").mkdir()
    return tmp_path / "repo"


def git(root, *arguments):
    identity = ("-c", "user.name=t", "-c", "user.email=t@example.com")
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def commit(root):
    for arguments in (("init",), ("add", "."), ("commit", "-m", "Save")):
        git(root, *arguments)


def reported(root):
    return [(finding.kind, finding.token) for finding in scan(root).findings]


@pytest.mark.parametrize(
    ("line", "kind", "token"),
    [
        ("Run `scripts/gone.py` first.", "DEAD-PATH", "scripts/gone.py"),
        ("To create the report, run `uv run scripts/gone.py --out <file>`.", "DEAD-PATH", "scripts/gone.py"),
        ("Load `${CLAUDE_SKILL_DIR}/data/gone.csv`.", "DEAD-PATH", "${CLAUDE_SKILL_DIR}/data/gone.csv"),
        ("| Forms | `references/gone.md` |", "DEAD-PATH", "references/gone.md"),
        ("See `gone.md` for more.", "DEAD-PATH", "gone.md"),
        ("Then follow `skills/gone/SKILL.md`.", "DEAD-PATH", "skills/gone/SKILL.md"),
        ("Read [the guide](gone%20now.md#top).", "DEAD-LINK", "gone now.md"),
        ("Read [`../gone/SKILL.md`](../gone/SKILL.md).", "DEAD-LINK", "../gone/SKILL.md"),
        ("For example, see [the forms](gone.md).", "DEAD-LINK", "gone.md"),
        ("Run `scripts/gone.py` to check the project's files.", "DEAD-PATH", "scripts/gone.py"),
        ("If the file has forms, run `scripts/gone.py`.", "DEAD-PATH", "scripts/gone.py"),
        ("![The flow](assets/gone.png)", "DEAD-LINK", "assets/gone.png"),
    ],
)
def test_a_dead_reference_in_a_skill_is_found_on_its_line(root, line, kind, token):
    write_skill(root / "skills", body=f"# Steps\n\nBegin.\n{line}\n")
    assert [(found.file, found.line, found.kind, found.token) for found in scan(root).findings] == [
        ("skills/deps/SKILL.md", 9, kind, token)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Run `scripts/there.py:12` or `skills/deps/scripts/there.py`.",
        "Check `references/*.md`, `scripts/<name>.py`, `scripts/{a,b}.sh` and `references/YYYY-MM-DD.md`.",
        "Check `scripts/your-script.py` and `references/foo.md`.",
        "Edit `src/components/Button.tsx`, `package.json`, `docs/plan.md` and `~/.config/tool/rc.toml`.",
        "Give it a helper, e.g. `scripts/rotate.py`.",
        "Create `scripts/setup.sh`.\n\nThen run `scripts/setup.sh`.",
        "Write these:\n\n- `references/api.md`\n- `references/faq.md`",
        "Look for `scripts/test.sh` or `scripts/build.sh`. Try `scripts/check.sh`, then make.",
        "Check the project's `scripts/setup.sh`. Their `assets/main.css` holds the theme.",
        "If the repo has a `scripts/lint.sh`, run it.",
        "Results go in `assets/out.png`. Name it `references/topic.md`.",
        "One file each (`references/aws.md`, `references/gcp.md`, etc.).",
        "Common locations: `scripts/deploy.sh`. Optionally provide `assets/icon.png`.",
        "Link with [Title](page.md) or ![alt](image.png). Cite papers, for example [Smith](papers/smith.md).",
        "If `scripts/local.sh` exists, run it.",
        "## Examples\n\n- `scripts/rotate.py`",
        "```sh\nscripts/gone.py\n```\n\n<!-- [old](gone.md) -->\n\n~~`scripts/gone.py`~~",
        "[site](https://example.com/a.md), [top](#top), [mail](mailto:a@example.com), [text](url), [x](/pricing)",
        "Rebase on `origin/main`, send `application/json`, and use `actions/checkout@v4`.",
    ],
)
def test_examples_globs_placeholders_and_future_files_are_not_findings(root, text):
    put(write_skill(root / "skills", body=text).parent / "scripts/there.py")
    assert reported(root) == []


def test_a_projects_own_files_are_held_to_its_tree(root):
    put(root / "src/app/models/user.py")
    put(root / "src/config.ts")
    put(
        root / "CLAUDE.md",
        "In the project's `src/gone.py`, `models/user.py`, `src/config` and `next/image`.\n\n@docs/gone.md\n",
    )
    put(root / "README.md", "Hooks are in `hooks/gone.sh`. [Bugs](../../issues)")
    put(root / "rules/style.md", "Obey `rules/gone.md`.")
    assert reported(root) == [
        ("DEAD-PATH", "src/gone.py"),
        ("DEAD-LINK", "docs/gone.md"),
        ("DEAD-PATH", "hooks/gone.sh"),
        ("DEAD-PATH", "rules/gone.md"),
    ]


def test_another_skills_file_counts_only_when_that_skill_is_named(root):
    put(write_skill(root, "lint").parent / "scripts/check.py")
    write_skill(root, "named", body="Run `scripts/check.py` of the lint skill.")
    write_skill(root, "unnamed", body="Run `scripts/check.py`.")
    assert [finding.file for finding in scan(root).findings] == ["unnamed/SKILL.md"]


def test_a_missing_folder_is_one_finding(root):
    write_skill(root, body="".join(f"- Read `references/{topic}.md`\n" for topic in ("a1", "b2", "c3", "d4")))
    [finding] = scan(root).findings
    assert finding.token == "references/" and "references/d4.md" in finding.detail


def test_what_git_ignores_may_be_absent(root):
    put(root / ".gitignore", "generated/\n")
    put(root / "src/main.py")
    put(root / "CLAUDE.md", "Types are in `src/generated` and `src/generated/api.ts`.")
    commit(root)
    assert reported(root) == []


def test_git_tells_where_a_file_or_a_folder_went(root):
    put(root / "tools/ship.sh", "make release\n")
    put(root / "lib/core/io.py", "import os\n")
    put(root / "CLAUDE.md", "Run `./tools/ship.sh`. The core is in `lib/core/`.")
    commit(root)
    git(root, "mv", "tools", "bin")
    git(root, "mv", "lib/core", "lib/kernel")
    commit(root)
    git(root, "mv", "bin/ship.sh", "bin/release.sh")
    assert [finding.replacement for finding in scan(root).findings] == ["./bin/release.sh", "lib/kernel/"]


def test_without_git_a_lone_lookalike_is_offered(root):
    folder = write_skill(root, body="Run `scripts/fill_form.py`, `scripts/step1.py`. Read [it](guide.md).").parent
    for relative in ("scripts/fill-form.py", "scripts/step2.py", "references/guide.md"):
        put(folder / relative)
    assert {finding.token: finding.replacement for finding in scan(root).findings} == {
        "scripts/fill_form.py": "scripts/fill-form.py",
        "scripts/step1.py": "",
        "guide.md": "references/guide.md",
    }


@pytest.mark.parametrize(
    ("file", "index"),
    [
        ("CLAUDE.md.example", "| When | Skill |\n|---|---|\n| `on-push` | `deps` |\n| Later | `gone-skill` |"),
        ("README.md", "| Skill | Does |\n|---|---|\n| deps | Adds |\n| gone-skill | Went |\n| `kit:other` | Plugin |"),
        ("AGENTS.md", "## Skills\n\n- **deps**: adds with `pnpm`\n- `/gone-skill`: went"),
        ("skills/_INDEX.md", "- `deps`\n- `gone-skill`"),
    ],
)
def test_an_index_is_checked_both_ways(root, file, index):
    for name in ("deps", "unlisted"):
        write_skill(root / "skills", name)
    put(root / file, index)
    assert {(finding.kind, finding.token, finding.advice) for finding in scan(root).findings} == {
        ("MISSING-SKILL", "gone-skill", False),
        ("UNLISTED-SKILL", "unlisted", True),
    }


def test_a_list_of_other_things_is_no_index(root):
    write_skill(root / "skills", "docker")
    put(
        root / "README.md",
        "## Tools\n\n- `docker`\n- `pre-commit`\n\n| Package | Why |\n|---|---|\n| `left-pad` | Pads |",
    )
    assert reported(root) == []


@pytest.mark.parametrize(
    ("frontmatter", "field"),
    [
        ("description: Adds.", "name"),
        ("name: Deps\ndescription: Adds.", "name"),
        ("name: other\ndescription: Adds.", "name"),
        ("name: deps", "description"),
        ("name: deps\ndescription: " + "x" * 1025, "description"),
        ("name: deps\ndescription: Use when: adding", "yaml"),
        ("name: deps\ndescription: Adds.\ncompatibility: " + "x" * 501, "compatibility"),
        ("name: deps\ndescription: Adds.\nmetadata:\n  tags: [a, b]", "metadata"),
        ("", "frontmatter"),
    ],
    ids=lambda value: value[:20],
)
def test_frontmatter_that_breaks_the_specification_is_found(root, frontmatter, field):
    put(root / "deps/SKILL.md", f"---\n{frontmatter}\n---\nBody")
    assert reported(root) == [("FRONTMATTER", field)]


def test_a_skill_that_is_a_whole_checkout_may_have_any_folder_name(root):
    put(root / "SKILL.md", "---\nname: deps\ndescription: Adds.\n---\n")
    (root / ".git").mkdir()
    assert reported(root) == []


def test_a_byte_order_mark_is_a_finding_and_hides_no_other(root):
    path = write_skill(root, body="Run `scripts/gone.py`.")
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    assert reported(root) == [("FRONTMATTER", "encoding"), ("DEAD-PATH", "scripts/gone.py")]


def test_a_file_behind_two_paths_is_reported_once(root):
    (root / "CLAUDE.md").symlink_to(put(root / "AGENTS.md", "[It](gone.md)"))
    assert [finding.file for finding in scan(root).findings] == ["AGENTS.md"]


def test_a_file_that_cannot_be_read_is_a_finding(root):
    put(root / "CLAUDE.md", "x" * 2_000_001)
    assert reported(root) == [("UNREADABLE", "CLAUDE.md")]


def test_a_root_that_is_no_folder_is_bad_input(root):
    with pytest.raises(BadInput, match="not a folder"):
        scan(root / "nowhere")
