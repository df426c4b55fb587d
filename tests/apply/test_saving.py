"""GO and undo: bound to the diff and the version, and whole after any crash."""

import errno
import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings

from tests.apply.helpers import Killed, closed, fail_at_step, filed, files_in, fresh, git, live_skill, saved, scripted
from tests.factories import make_issue, write_skill
from tests.skillfiles.editing.strategies import only_inserted, quotes, skill_files
from tracker import apply, issues
from tracker.apply import revising, saving
from tracker.lib.errors import Refusal
from tracker.models import Proposal, Skill


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(raw=skill_files(), quote=quotes)
def test_draft_save_and_undo_keep_any_skill_file_intact(skill, path, raw, quote):
    path.write_bytes(raw)
    proposal = apply.draft(skill, [make_issue(skill, quote, scenario=quote)], actor="ada")
    assert path.read_bytes() == raw
    apply.go(proposal, actor="ada")
    assert only_inserted(raw, path.read_bytes())
    apply.undo(proposal, actor="ada")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (raw, [path])


def test_go_is_refused_if_the_file_changed_since_the_draft(cli, issue, path):
    number = cli("apply", "--json").json["proposal"]
    path.write_text("Rewritten.\n")
    result = cli("apply", "--go", number, "--json")
    assert (result.code, result.json["saved"], "has changed since the draft" in result.err) == (1, False, True)
    assert (path.read_text(), fresh(issue).saved_at) == ("Rewritten.\n", None)


def test_a_second_go_is_refused_and_names_the_first(issue):
    with pytest.raises(Refusal, match="already saved, on the GO of ada"):
        apply.go(saved(issue), actor="bo")


def test_go_is_refused_if_the_draft_was_edited_after_it_was_seen(issue):
    proposal = apply.draft(issue.skill, actor="ada")
    seen = proposal.seal
    revising.reword(proposal, issue, 0, "Anything | Delete it all")
    with pytest.raises(Refusal, match="edited after you saw it"):
        apply.go(proposal, actor="ada", seal=seen)


def test_go_is_refused_if_the_stored_edits_no_longer_make_the_stored_diff(issue, path):
    proposal = apply.draft(issue.skill, actor="ada")
    proposal.items.update(edits=[{"kind": "append", "new": "Something else."}])
    with pytest.raises(Refusal, match="would not make the diff"):
        apply.go(proposal, actor="ada")


def test_go_is_refused_for_an_issue_that_was_given_up_meanwhile(issue):
    proposal = apply.draft(issue.skill, actor="ada")
    issues.wont_fix(issue, actor="bo")
    with pytest.raises(Refusal, match="closed or rerouted"):
        apply.go(proposal, actor="ada")


@pytest.mark.django_db(transaction=True)
def test_of_four_people_who_give_go_at_once_one_saves(issue, path):
    number = apply.draft(issue.skill, actor="ada").pk

    def attempt(actor):
        try:
            return apply.go(Proposal.objects.get(pk=number), actor=actor).saved
        except Refusal:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(attempt, "abcd")) == [False, False, False, True]
    assert path.read_text().count("Use pnpm") == 1


def test_undo_is_refused_once_the_file_has_changed(issue, path):
    proposal = closed(issue)
    path.write_text(path.read_text() + "My own line.\n")
    with pytest.raises(Refusal, match="changed since the save"):
        apply.undo(proposal, actor="ada")
    assert (fresh(issue).status, path.read_text().endswith("My own line.\n")) == ("closed", True)


def test_saves_are_undone_in_reverse_order(issue, path):
    before = path.read_bytes()
    for proposal in reversed([saved(issue), saved(filed(issue.skill, "Commit the lockfile"))]):
        apply.undo(proposal, actor="ada")
    assert path.read_bytes() == before


@pytest.mark.parametrize("step", range(10))
def test_a_crash_at_any_step_of_go_ends_as_one_clean_go(skill, path, monkeypatch, step):
    issue = filed(skill, kind="reality")
    proposal = apply.draft(skill, actor="ada")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        fail_at_step(patch, step, Killed())
        apply.go(proposal, actor="ada")

    apply.recover()
    assert (fresh(issue).saved_at is not None) == (path.read_text() == proposal.after)
    assert len(files_in(path.parent)) == (2 if issue.saved_at else 1)
    scripted(monkeypatch)
    assert apply.go(fresh(proposal), actor="ada").closed == [issue.pk]
    assert (path.read_text(), issue.events.filter(action="saved").count()) == (proposal.after, 1)


@pytest.mark.parametrize("step", range(1, 4))
def test_a_crash_during_undo_is_mended_at_the_next_start(issue, path, monkeypatch, step):
    before, proposal = path.read_bytes(), closed(issue)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        fail_at_step(patch, step, Killed())
        apply.undo(proposal, actor="ada")
    assert "now complete" in apply.recover()[0]
    assert (path.read_bytes(), fresh(issue).status, fresh(proposal).state) == (before, "open", "undone")


@pytest.mark.parametrize("step", [0, 2, 4, 6])
def test_a_full_disk_refuses_the_go_and_leaves_everything_as_it_was(skill, path, monkeypatch, step):
    issue, before = filed(skill, kind="reality"), files_in(path.parent)
    proposal = apply.draft(skill, actor="ada")
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="Nothing was saved.*No space"):
        fail_at_step(patch, step, OSError(errno.ENOSPC, "No space left on device"))
        apply.go(proposal, actor="ada")
    assert (files_in(path.parent), fresh(issue).saved_at) == (before, None)
    assert apply.go(proposal, actor="ada").saved


def test_a_crash_then_an_edit_by_hand_still_counts_as_saved(issue, path, monkeypatch):
    proposal = apply.draft(issue.skill, actor="ada")
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(saving, "finish_save", Mock(side_effect=Killed))
        apply.go(proposal, actor="ada")
    path.write_text(path.read_text() + "My own line.\n")
    apply.recover()
    assert (fresh(proposal).state, path.read_text().endswith("My own line.\n")) == ("saved", True)


def test_recovery_costs_one_query_when_there_is_nothing_to_do(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert apply.recover() == []


def die_after_writing_the_skill(number):
    real = os.replace

    def replace(source, target):
        real(source, target)
        if str(target).endswith("SKILL.md"):
            os.kill(os.getpid(), signal.SIGKILL)

    os.replace = replace
    apply.go(Proposal.objects.get(pk=number), actor="ada")


@pytest.mark.django_db(transaction=True)
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_kill_9_between_file_and_database_is_mended_by_the_next_run(cli, issue, path):
    number = apply.draft(issue.skill, actor="ada").pk
    connection.close()
    victim = multiprocessing.get_context("fork").Process(target=die_after_writing_the_skill, args=[number])
    victim.start()
    victim.join(60)
    assert (victim.exitcode, fresh(issue).saved_at) == (-signal.SIGKILL, None)

    again = cli("apply", "--go", number, "--json")
    assert (again.json["saved"], "just before a crash" in again.err) == (True, True)
    assert (path.read_text().count("Use pnpm"), fresh(issue).saved_at is not None) == (1, True)


@pytest.fixture
def on_server(home, monkeypatch):
    """Switches to another data folder, which is another machine, and back."""
    return lambda away: monkeypatch.setenv("CORRECTIONLOOP_HOME", str(home / ("server" if away else "data")))


def test_a_server_without_the_file_approves_and_the_files_machine_saves(cli, issue, path, on_server):
    before = path.read_bytes()
    on_server(True)
    number = cli("apply", "--json").json["proposal"]
    approval = cli("apply", "--go", number, "--json")
    assert (approval.code, approval.json["saved"], path.read_bytes()) == (1, False, before)
    assert approval.json["command"] == f"correctionloop apply --go {number}"
    assert "+| Adding a dependency" in approval.json["patch"]
    assert cli("apply", "--confirm", issue.pk).code == 1

    on_server(False)
    assert cli("apply", "--go", number, "--json").json["saved"]
    on_server(True)
    assert "where it was saved" in cli("apply", "--undo", number).err
    assert cli("apply", "--confirm", issue.pk).code == 0


def test_a_teammates_go_writes_to_their_own_copy_and_never_to_the_recorded_path(issue, path, home, on_server):
    proposal, before = apply.draft(issue.skill, actor="ada"), path.read_bytes()
    on_server(True)
    theirs = write_skill(home / "teammate")
    theirs.write_bytes(before)
    live_skill(theirs)
    apply.go(proposal, actor="bo")
    assert (path.read_bytes(), "Use pnpm" in theirs.read_text()) == (before, True)


def test_an_edit_takes_back_an_approval(issue, on_server):
    on_server(True)
    proposal = saved(issue)
    assert proposal.state == "approved"
    revising.reword(proposal, issue, 0, "Always | Use yarn")
    assert (proposal.state, proposal.decided_by) == ("draft", "")


@pytest.fixture
def library(home):
    """A checkout with no remote, and a worktree of it."""
    main, worktree = home / "library", home / "experiment"
    write_skill(main, "charts")
    git(main, "init", "-b", "main")
    git(main, "config", "user.name", "Ada")
    git(main, "config", "user.email", "ada@example.com")
    git(main, "add", ".")
    git(main, "commit", "-m", "Start")
    git(main, "worktree", "add", "-b", "trial", worktree)
    return main, worktree


def test_a_library_and_its_worktree_are_one_skill_saved_in_the_main_checkout(db, cli, library):
    main, worktree = library
    cli("capture", "--skills", worktree)
    filed(Skill.objects.get())
    assert any("worktree" in warning for warning in cli("apply", "--json").json["warnings"])
    cli("capture", "--skills", main)
    assert (Skill.objects.count(), cli("apply", "--json").json["branch"]) == (1, "main")


def test_undo_says_that_the_commit_remains(db, cli, library):
    cli("capture", "--skills", library[0])
    filed(Skill.objects.get())
    number = cli("apply", "--json").json["proposal"]
    commit = cli("apply", "--go", number, "--commit", "--json").json["commit"]
    assert f"Commit {commit[:10]} still holds the change" in cli("apply", "--undo", number).err
