from datetime import timedelta

import pytest
from django.utils import timezone

from tests.actions.building import Run, store
from tests.factories import make_correction, make_project, unique_key
from tests.watches.conftest import ON_A_BRANCH
from tracker import issues, watches
from tracker.issues.standing import standing_of
from tracker.models import Firing, LiveWatch
from tracker.watches import odds


@pytest.mark.parametrize(
    ("kept", "broken", "needed"),
    [(0, 1, 3), (0, 20, 3), (1, 1, 4), (10, 10, 4), (16, 4, 9), (17, 3, 12), (18, 2, None)],
)
def test_the_run_is_one_that_the_earlier_rate_would_give_less_than_once_in_ten(kept, broken, needed):
    assert odds.run_needed([True] * kept + [False] * broken) == needed


def test_only_the_last_twenty_chances_are_the_baseline():
    assert odds.run_needed([False] * 50 + [True] * 20) is None


@pytest.mark.parametrize(
    ("after", "standing"),
    [
        ("KK", "saved"),
        ("KKK", "proven"),
        ("KUKUK", "proven"),
        ("KKBKK", "saved"),
        ("BKKK", "proven"),
        ("BKKKB", "came_back"),
        ("BKKKKB", "proven"),
        ("KKKBB", "came_back"),
    ],
)
def test_a_run_closes_and_two_breaches_within_five_chances_reopen(mended, after, standing):
    for letter in after:
        mended.tell(letter)
    assert standing_of(mended.issue).key == standing


def test_the_record_says_how_far_it_is_and_survives_a_reopening(mended):
    mended.tell("KK")
    assert mended.record.headline == "Kept 2 of 2 chances, against 0 of 3 before the fix."
    assert "1 more kept chance" in mended.record.outlook.sentence
    mended.tell("K")
    proof = mended.issue.closing_proof
    assert (proof.level, proof.lapse) == ("observed", "")
    mended.tell("BB")
    assert mended.issue.events.get(action="reopened").note.count("git commit -m oops") == 2
    assert (mended.record.before.broken, mended.record.after.kept, mended.record.after.broken) == (3, 3, 2)
    assert mended.issue.proofs.get().lapse


@pytest.mark.parametrize(
    ("before", "predicate", "why"),
    [
        ("BBB", {"broken_if": {"run": ["git commit"], "branch": ["main"]}}, "no “when”"),
        ("KK", ON_A_BRANCH, "never caught a breach"),
        ("B" + "K" * 19, ON_A_BRANCH, "could be luck"),
    ],
)
def test_real_use_cannot_prove_every_rule(story, before, predicate, why):
    story.tell(before)
    story.fix(predicate)
    story.tell("K" * 16)
    assert story.issue.is_open
    assert why in story.record.outlook.sentence


def test_a_draft_neither_closes_nor_reopens(story):
    story.tell("BBB")
    assert watches.draft(story.issue, actor="ada")
    story.fix(None)
    story.tell("KKKBB")
    assert (standing_of(story.issue).key, story.record.after.broken) == ("saved", 2)


def test_editing_the_predicate_restarts_the_count_and_saving_it_unchanged_does_not(mended):
    mended.tell("KK")
    mended.accept()
    assert mended.record.outlook.run == 2
    mended.accept({**ON_A_BRANCH, "broken_if": {"branch": ["main", "trunk"]}})
    mended.tell("KK")
    assert (mended.issue.is_open, mended.record.after.kept, mended.record.outlook.needed) == (True, 4, 1)


def test_a_conversation_that_began_before_the_save_or_elsewhere_is_not_after_it(mended):
    early = mended.talk("git commit -m x", started_at=timezone.now() - timedelta(minutes=1))
    mended.capture(early, mended.talk("git commit -m x", project=make_project("other")))
    assert (mended.record.before.broken, mended.record.after.chances) == (4, 0)


def test_a_rule_that_was_said_again_first_proves_nothing_even_if_filed_later(mended):
    told = mended.tell("KK")[0]
    make_correction(mended.issue, conversation=told, message=mended.say(told, "use a branch"), reminder=True)
    mended.tell("K")
    assert (mended.issue.is_open, mended.record.after.reminded, mended.record.outlook.run) == (True, 1, 2)


def go_live(story):
    terms = {"key": unique_key(), "machine": "m", "strength": "block", "wording": "Use a branch", "approved_by": "ada"}
    return LiveWatch.objects.create(issue=story.issue, **terms)


@pytest.mark.parametrize("live", [True, False])
def test_a_stopped_call_counts_as_kept_only_under_a_live_watch(mended, live):
    if live:
        go_live(mended)
    mended.capture(*(mended.talk(Run("git commit -m x", refused_by="hook")) for _ in range(3)))
    assert (mended.record.after.stopped, mended.issue.is_open, mended.issue.came_back) == (3, not live, False)
    if live:
        assert "rests on the live watch" in mended.issue.closing_proof.summary


@pytest.mark.parametrize(("overruled", "outcome"), [(False, "stopped"), (True, "excused")])
def test_the_answer_to_a_live_question_decides_the_mark(mended, overruled, outcome):
    told = mended.talk(Run("git commit -m x", call="c1", refused_by="" if overruled else "person"))
    asked = {"effect": "asked", "call_id": "c1", "overruled": overruled, "at": told.started_at}
    Firing.objects.create(key=unique_key(), watch=go_live(mended), conversation=told, **asked)
    mended.capture(told)
    assert mended.issue.marks.get(conversation=told).outcome == outcome


def test_excusing_a_breach_takes_back_the_reopening_and_counting_it_again_repeats_it(mended):
    mended.tell("KKK")
    proof, breach = mended.issue.closing_proof, mended.tell("BB")[0]
    assert "taken back" in watches.excuse(mended.issue, breach, actor="ada", why="A hot fix")
    assert (mended.record.after.excused, mended.issue.closing_proof, mended.issue.reopened_at) == (1, proof, None)
    assert len(mended.issue.fixes) == 1
    assert "reopened" in watches.unexcuse(mended.issue, breach, actor="ada")


def test_an_excuse_does_not_cover_what_the_conversation_does_later(mended):
    [told] = mended.tell("B")
    watches.excuse(mended.issue, told, actor="ada")
    store(told, "git commit -m again")
    mended.capture(told)
    assert mended.record.after.broken == 1


def test_a_proof_is_withdrawn_when_a_conversation_that_it_counted_goes_on_to_break_the_rule(mended):
    last = mended.tell("KKK")[-1]
    store(last, "git checkout main", "git commit -m late")
    mended.capture(last)
    assert standing_of(mended.issue).key == "saved"


def test_reopening_by_hand_keeps_the_save_and_the_old_run_does_not_close_it_again(mended):
    mended.tell("KKK")
    issues.reopen_by_hand(mended.issue, actor="ada")
    mended.tell("K")
    assert (standing_of(mended.issue).key, mended.issue.came_back, mended.record.outlook.run) == ("saved", False, 1)


def test_real_use_strengthens_a_stated_proof_once(mended):
    issues.record_proof(mended.issue, level="stated", verdict="passed", actor="ada")
    mended.tell("KKK")
    mended.tell("K")
    assert list(mended.issue.proofs.values_list("level", flat=True)) == ["stated", "observed"]
    assert mended.issue.closing_proof.level == "observed"


def test_after_undo_there_is_no_fix_to_be_after(mended):
    mended.tell("KKK")
    issues.mark_undone(mended.issue, actor="ada")
    mended.tell("BB")
    assert (standing_of(mended.issue).key, mended.record.fixed_at) == ("open", None)
    assert mended.issue.proofs.get().lapse == "The change was undone."
