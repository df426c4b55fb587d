"""One proposal over several files: one GO, one Undo, one commit, and whole after any crash."""

import errno
import json
import zipfile
from contextlib import suppress
from dataclasses import asdict

import pytest

from tests.apply.helpers import Killed, fail_at_step, filed, files_in, fresh, git, live_skill, repository, saved
from tests.factories import write_skill
from tracker import apply
from tracker.apply import contents, drafts, edited_files, rendering, targets
from tracker.lib.errors import Refusal
from tracker.models import ProposalItem
from tracker.skillfiles.editing.edits import Edit, Kind
from tracker.skills import plan_skill

NOTES = "Push to main.\r\nCafé.".encode("utf-16")


@pytest.fixture
def root(db, home):
    root = home / "shop"
    write_skill(root / ".claude/skills", body="Branch from main.\n\nPin every version.\n")
    (root / "NOTES.md").write_bytes(NOTES)
    git(repository(root), "switch", "-c", "work")
    return root


@pytest.fixture
def path(root):
    return root / ".claude/skills/deps/SKILL.md"


@pytest.fixture
def proposal(root, issue):
    blank = targets.blank_proposal(issue.skill)
    notes, new = (edited_files.include(blank, root / name).file for name in ("NOTES.md", "docs/new/rules.md"))
    edits = [Edit(Kind.REPLACE, "master", old="main", file=name) for name in ("", notes)]
    items = [ProposalItem(issue=issue, edits=list(map(asdict, [*edits, Edit(Kind.APPEND, "Moved.", file=new)])))]
    rendering.render(blank, items)
    return drafts.store(drafts.Preview(blank, items), actor="ada")


def test_one_go_writes_every_file_in_its_own_encoding_and_one_undo_restores_them(cli, root, path, proposal):
    before, shown = files_in(root), cli("apply", "--show", proposal.pk, "--json").json
    assert (shown["file"], shown["files"][1:]) == (str(path), [str(root / "NOTES.md"), str(root / "docs/new/rules.md")])
    planned = contents.file_changes(proposal)
    apply.go(proposal, actor="ada")
    assert (root / "NOTES.md").read_bytes() == "Push to master.\r\nCafé.".encode("utf-16")
    assert contents.file_changes(proposal) == planned
    apply.undo(proposal, actor="ada")
    assert (files_in(root), (root / "docs").exists()) == (before, False)


def test_a_change_to_any_file_refuses_the_whole_go_or_undo(root, proposal):
    (root / "NOTES.md").write_text("Push to main, please.")
    before = files_in(root)
    with pytest.raises(Refusal, match="NOTES.md has changed"):
        apply.go(proposal, actor="ada")
    assert files_in(root) == before
    (root / "NOTES.md").write_bytes(NOTES)
    apply.go(proposal, actor="ada")
    (root / "docs/new/rules.md").write_text("Mine.")
    before = files_in(root)
    with pytest.raises(Refusal, match="rules.md has changed"):
        apply.undo(proposal, actor="ada")
    assert files_in(root) == before


@pytest.mark.parametrize("step", range(5, 15))
def test_after_a_crash_in_go_all_files_hold_the_change_or_none(root, proposal, monkeypatch, step):
    before = files_in(root)
    after = before | {change.path.relative_to(root): change.after for change in contents.file_changes(proposal)}
    with monkeypatch.context() as patch, suppress(Killed):
        fail_at_step(patch, step, Killed())
        apply.go(proposal, actor="ada")
    apply.recover()
    assert files_in(root) == {"draft": before, "saved": after}[fresh(proposal).state]


@pytest.mark.parametrize("step", range(1, 5))
def test_a_crash_in_undo_is_completed_for_every_file(root, proposal, monkeypatch, step):
    before = files_in(root)
    apply.go(proposal, actor="ada")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        fail_at_step(patch, step, Killed())
        apply.undo(proposal, actor="ada")
    apply.recover()
    assert (files_in(root), fresh(proposal).state) == (before, "undone")


def test_an_undo_that_fails_at_the_second_file_leaves_all_saved(root, proposal, monkeypatch):
    apply.go(proposal, actor="ada")
    after = files_in(root)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="Nothing was undone"):
        fail_at_step(patch, 2, OSError(errno.ENOSPC, "No space left on device"))
        apply.undo(proposal, actor="ada")
    assert (files_in(root), fresh(proposal).state) == (after, "saved")


def test_a_draft_and_a_journal_in_the_released_form_still_work(issue, path, home):
    before, proposal = path.read_bytes(), apply.draft(issue.skill, actor="ada")
    [edit] = proposal.items.get().edits
    proposal.items.update(edits=[{key: edit[key] for key in ("kind", "new", "old", "section", "marker")}])
    apply.go(proposal, actor="ada")
    [note] = (home / "data/undo").glob("*/files.json")
    [entry] = json.loads(note.read_text())
    note.write_text(json.dumps([{key: entry[key] for key in ("path", "existed", "after", "new_folders")}]))
    apply.undo(proposal, actor="ada")
    assert path.read_bytes() == before


@pytest.mark.django_db(transaction=True)
def test_a_backup_keeps_every_files_undo_copy(cli, root, proposal, home):
    apply.go(proposal, actor="ada")
    cli("backup", home / "all.zip")
    with zipfile.ZipFile(home / "all.zip") as archive:
        assert NOTES in [archive.read(name) for name in archive.namelist() if name.startswith("undo/")]


def test_a_stored_name_cannot_lead_out_of_the_checkout(proposal):
    with pytest.raises(Refusal, match="outside the checkout"):
        edited_files.real_path(proposal, "../.bashrc")


def test_one_commit_holds_all_the_files(root, proposal):
    assert apply.go(proposal, actor="ada", commit=True).warnings == []
    assert (len(git(root, "show", "--name-only", "--format=").split()), git(root, "status", "--short")) == (3, "")


@pytest.mark.parametrize("staged", [False, True])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_commit_leaves_out_an_uncommitted_line_of_the_same_file(root, path, issue, staged, line_end):
    git(root, "config", "core.autocrlf", "input" if line_end == "\n" else "true")
    path.write_text(path.read_text() + "Half a thought.\n", newline=line_end)
    if staged:
        git(root, "add", ".")
    assert apply.go(apply.draft(issue.skill, actor="ada"), actor="ada", commit=True).warnings == []
    committed, left = git(root, "show", "--format="), git(root, "diff", "--cached" if staged else "--no-color")
    assert ("+| Adding a dependency" in committed, "Half a thought" in committed) == (True, False)
    assert [line for line in left.split("\n")[4:] if line[0] in "+-"] == ["+Half a thought."]


def test_a_file_that_git_holds_as_a_link_is_never_committed(root, path, issue):
    name = str(path.relative_to(root))
    git(root, "config", "core.symlinks", "false")
    git(root, "update-index", "--cacheinfo", "120000", git(root, "rev-parse", f":{name}"), name)
    git(root, "commit", "-m", "Link")
    [warning] = apply.go(apply.draft(issue.skill, actor="ada"), actor="ada", commit=True).warnings
    assert ("is a link" in warning, git(root, "log", "-1", "--format=%s")) == (True, "Link")


def test_a_file_that_git_does_not_know_is_not_committed_whole(root):
    issue = filed(live_skill(write_skill(root / ".claude/skills", "helm"), "helm"))
    [warning] = apply.go(apply.draft(issue.skill, actor="ada"), actor="ada", commit=True).warnings
    assert ("not in git yet" in warning, git(root, "log", "--format=%s")) == (True, "Start")


def test_undoing_a_planned_skills_first_save_makes_it_planned_again(db, home):
    issue = filed(plan_skill("helm"))
    apply.undo(saved(issue, place=home / "skills"), actor="ada")
    assert (fresh(issue.skill).stage, issue.skill.copies.count()) == ("planned", 0)


@pytest.mark.django_db(transaction=True)
def test_forget_erases_words_from_a_proposals_other_files_and_names_their_undo_copy(cli, root, proposal):
    apply.go(proposal, actor="ada")
    forgotten = cli("forget", "--quote", "Push to main")
    assert ("Push to main" in str(fresh(proposal).other_files), "before.2" in forgotten.out + forgotten.err) == (
        False,
        True,
    )
