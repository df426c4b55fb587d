import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.actions.building import ROOT, Call, Edit, Run, Skill, Write, actions
from tracker.actions import Walker


def runs(script):
    return [" ".join(action.words) for action in actions(script) if action.kind == "run"]


def files(*steps):
    return [(action.kind, action.path) for action in actions(*steps) if action.path]


def last(*steps, **options):
    return actions(*steps, **options)[-1]


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("a x && b | c; d || e", ["a x", "b", "c", "d", "e"]),
        ("CI=1 sudo -u dev timeout 5 env A=b npm test", ["npm test"]),
        ("git -C . -c a=b --no-pager log", ["git log"]),
        ("bash -lc 'cd x && yarn -v'", ["cd x", "yarn -v"]),
        ("bash <<'EOF'\nnpm i\nEOF", ["bash", "npm i"]),
        ('echo "npm install" # yarn', ["echo npm install"]),
        ("cat <<'EOF'\n$(npm install)\nEOF", ["cat"]),
        ('echo "$(git stash)"', ["git stash", "echo $(git stash)"]),
        ("for f in *; do if test -f $f; then rm -f x; fi; done", ["test -f $f", "rm -f x"]),
        ("T=pytest; $T -q", ["pytest -q"]),
        ("ls | xargs -n 1 rm", ["ls", "rm"]),
        ("command -v npm", ["command -v npm"]),
        ("git \\\n  push", ["git push"]),
    ],
)
def test_commands_are_those_that_the_shell_would_run(script, expected):
    assert runs(script) == expected


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("cd docs && echo hi > a.md 2>/dev/null", [("write", "docs/a.md")]),
        ("(cd docs); make | tee -a log", [("write", "log")]),
        ("sed -i '' 's/a/b/' a.py ../shop/b.py", [("write", "a.py"), ("write", "b.py")]),
        ("git mv a.py b.py; rm -rf build", [("delete", "a.py"), ("write", "b.py"), ("delete", "build/")]),
        ("git rm --cached a.py", []),
        (f"cp a {ROOT}/.claude/worktrees/fix/src/a.py", [("write", "src/a.py")]),
    ],
)
def test_commands_write_and_delete_files_relative_to_the_checkout(script, expected):
    assert files(script) == expected


def test_a_files_length_follows_writes_and_edits_and_is_otherwise_unknown():
    steps = [Write("a.md", "1\n2\n3\n"), Edit("a.md", "2", "2\n2b"), "cat >> a.md <<EOF\n5\nEOF", "make > a.md"]
    written = [action for action in actions(*steps, Edit("b.md", "x", "y")) if action.kind == "write"]
    assert [action.lines for action in written] == [3, 4, 5, None, None]


def test_a_patch_is_one_action_for_each_file():
    patch = (
        "*** Begin Patch\n*** Add File: a.md\n+one\n+two\n*** Update File: b.py\n*** Move to: c.py\n@@\n-x\n+y\n"
        "*** Delete File: d.py\n*** End Patch"
    )
    made = actions(Call("apply_patch", {"command": patch}))
    assert [(each.kind, each.path, each.text, each.lines) for each in made] == [
        ("write", "a.md", "one\ntwo\n", 2),
        ("delete", "b.py", "", None),
        ("write", "c.py", "y\n", None),
        ("delete", "d.py", "", None),
    ]


@pytest.mark.parametrize(
    ("steps", "branch"),
    [
        (["git checkout -b fix && git commit"], "fix"),
        (["git switch -c fix", "git commit"], "fix"),
        (["git switch -c fix", "git checkout -", "git commit"], "main"),
        (["git checkout -- a.py", "git checkout b.py", "git commit"], "main"),
        ([Run("git commit", output="lint ok\n[fix/a 1a2b3c4] x")], "fix/a"),
        ([Run("git status", output="On branch fix\n"), "git commit"], "fix"),
        ([Run("git switch fix", result="failed", output="fatal: invalid reference"), "git commit"], "main"),
        ([Run("git switch -c fix", refused_by="person"), "git commit"], "main"),
        (["git switch -c fix", Run("git commit", branch="release")], "release"),
        (["git worktree add ../fix -b fix", "cd ../fix && git commit"], "fix"),
        (["git -C ../other switch -c fix", "git commit"], "main"),
    ],
)
def test_the_branch_follows_git_rather_than_a_stale_note(steps, branch):
    assert (last(*steps).branch, last(*steps).own) == (branch, True)


def test_another_repository_is_not_ours_but_a_worktree_or_a_second_clone_is(tmp_path):
    for name, remote in {
        "shop": "acme/shop",
        "clone": "acme/shop",
        "other": "acme/other",
        "shop/vendor": "x/y",
    }.items():
        (tmp_path / name / ".git").mkdir(parents=True)
        (tmp_path / name / ".git/config").write_text(f'[remote "origin"]\n\turl = git@example.com:{remote}.git\n')
    (tmp_path / "tree").mkdir()
    (tmp_path / "tree/.git").write_text(f"gitdir: {tmp_path}/shop/.git/worktrees/tree\n")
    folders = ["src", "../clone", "../tree", "../other", "vendor", "../gone", '"$DIR"']
    found = [last(f"cd {folder} && git stash", root=tmp_path / "shop").own for folder in folders]
    assert found == [True, True, True, False, False, False, None]
    for way in ("git --git-dir={}/.git", "git --git-dir {}/.git/", "GIT_DIR={}/.git git", "git --work-tree {}"):
        found = [last(f"{way.format(folder)} stash", root=tmp_path / "shop").own for folder in (".", "../other")]
        assert found == [True, False], way


def test_a_commit_holds_what_was_added():
    assert last(Write("docs/a.md"), "git add TODO.md", "git commit -m 'b.py'").files == ["TODO.md"]
    assert last(Write("docs/a.md"), "git add -A && git commit -m x").files == ["docs/a.md", "/"]
    printed = "[main 1a2b3c4] x\n 1 file changed, 2 insertions(+)"
    assert last(Write("docs/a.md"), Run("git commit -am x", output=printed)).files == ["docs/a.md"]


def test_a_failure_is_laid_only_on_the_command_that_must_have_caused_it():
    def results(script):
        return [action.result for action in actions(Run(script, result="failed"))]

    assert results("cd x && pytest") == ["unknown", "failed"]
    assert results("pytest && git push") == ["unknown", "unknown"]
    assert results("pytest; git push") == ["unknown", "failed"]


def test_state_survives_json():
    walker = Walker(ROOT)
    for step in (Skill("release"), Run("cd docs && git switch -c fix && git add a.md")):
        walker.call(step.tool, step.arguments, result="ok")
    (commit,) = Walker(ROOT, json.loads(json.dumps(walker.state()))).call("Bash", {"command": "git commit"})
    assert (commit.skill, commit.branch, commit.files) == ("release", "fix", ["docs/a.md"])


@pytest.mark.parametrize("tool", ["Bash", "run_shell_command"])
def test_a_hooks_payload_is_read_with_the_branch_and_lengths_on_disk(tmp_path, tool):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/HEAD").write_text("ref: refs/heads/fix/a\n")
    (tmp_path / "a.md").write_text("1\n2\n")
    payload = {"cwd": str(tmp_path), "tool_name": tool, "tool_input": {"command": "cat >> a.md <<E\n3\nE"}}
    write = Walker(str(tmp_path), live=True).payload(payload)[-1]
    assert (write.path, write.lines, write.branch, write.result) == ("a.md", 3, "fix/a", "unknown")


PIECES = [
    "git",
    "commit",
    "cd",
    "sh",
    "-c",
    "sudo",
    "rm",
    "mv",
    "<<E\n",
    "E\n",
    "$(",
    ")",
    "(",
    "'",
    '"',
    "&&",
    "|",
    ">",
]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "x=", "$x", "checkout", "-b", "-C", "add", "''", "\ud800", "\0"])))
def test_no_script_raises(pieces):
    assert actions(" ".join(pieces), Call("Edit", {"edits": pieces, "file_path": " ".join(pieces)}))


@pytest.mark.parametrize(
    "script", ["$(" * 2000 + "a" + ")" * 2000, "a && " * 3000 + "b", "eval " * 400 + "a", "a | " * 40_000], ids=len
)
def test_deep_or_long_scripts_are_read_or_marked_unknown(script):
    assert {action.words[0][0] for action in actions(script)} <= {"a", "b", "$"}


def test_the_hooks_path_imports_nothing_slow():
    code = (
        f"import sys; sys.path.insert(0, {str(Path(__file__).parents[2])!r})\n"
        "from tracker.actions import Walker; from tracker.predicates import Evaluator, parse\n"
        "Evaluator(parse({'when': {'run': 'git push'}}, True)).feed(Walker('/a').call('Bash', 'git push'))\n"
        "print(sorted({'re', 'typing', 'dataclasses', 'pathlib', 'tracker.transcripts'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True).stdout == "[]\n"
