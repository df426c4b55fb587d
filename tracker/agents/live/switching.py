"""The GO that makes a watch act in this machine's agents, and the ways back."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from correctionloop import home
from correctionloop.live import store
from tracker import issues, watches
from tracker.agents.install.clients import CLIENTS
from tracker.agents.live import approved, wiring
from tracker.agents.live.reporting import differences, what_it_does
from tracker.agents.live.terms import Terms, checked_wording, terms_of, terms_with
from tracker.lib.errors import BadInput, Refusal
from tracker.models import Firing, Issue, LiveWatch
from tracker.models.live import LiveWatchQuerySet
from tracker.watches.firings import take_in

Ending, Strength = LiveWatch.Ending, LiveWatch.Strength
SAVED_NOTE = "as a live watch"


def set_strength(issue: Issue, strength: str, *, actor: str) -> list[str]:
    """An explicit command is the GO for the issue's predicate and wording as they stand."""
    if strength == LiveWatch.OFF:
        return remove(issue, actor=actor)
    if (terms := terms_of(issue)) is None:
        raise Refusal(f"Issue {issue.pk} has no predicate, so a hook cannot know its mistake. Set one or draft one.")
    return approve(with_chosen_wording(terms), strength, actor=actor)


def with_chosen_wording(terms: Terms) -> Terms:
    """A wording that a person chose stands until the issue changes. A teammate's is only ever shown."""
    current = approved.read().for_issue(terms.issue.pk)
    if current and current.get("worded_from") == terms.wording:
        return replace(terms, wording=current["wording"])
    offered = terms.issue.live_watches.filter(machine=LiveWatch.OFFERED, ended_at=None).last()
    return replace(terms, wording=offered.wording) if offered and not current else terms


def approve(terms: Terms, strength: str, *, actor: str, shared_as: str = "") -> list[str]:
    issue, terms = terms.issue, _checked(terms, strength)
    clients = wiring.present_clients() or [CLIENTS["claude"]]
    with approved.locked() as now, transaction.atomic():
        accepted = watches.accept(issue, terms.predicate, actor=actor, origin=terms.origin, note=terms.note)
        terms, standing = replace(terms, predicate=accepted.predicate), terms_with(issue, accepted.predicate)
        row = _row_for(terms, strength, now, actor, shared_as)
        if issue.is_open and issue.saved_at is None:
            issues.mark_saved(issue, actor=actor, note=SAVED_NOTE)
        covered = {"strength": strength, "predicate": terms.predicate, "wording": terms.wording, "scope": terms.scope()}
        drawn_from = {"basis": standing.seal, "worded_from": standing.wording}
        now.add(key=row.key, issue=issue.pk, anywhere=terms.anywhere, **covered, **drawn_from)
        notes = wiring.wire(now, add=clients)
    return [
        f"Issue {issue.pk} is live {terms.where}, on this machine. {what_it_does(terms.parsed, strength)}",
        f"  {terms.sentence}",
        f"  The agent is told: {terms.wording}",
        *differences(terms.parsed, strength, clients),
        *notes,
    ]


def offer(terms: Terms, strength: str, *, actor: str) -> None:
    """A choice made on a team's server. It acts nowhere until a person approves it on their own machine."""
    issue, terms = terms.issue, _checked(terms, strength)
    with transaction.atomic():
        accepted = watches.accept(issue, terms.predicate, actor=actor, origin=terms.origin, note=terms.note)
        _end(issue.live_watches.filter(machine=LiveWatch.OFFERED), Ending.REPLACED)
        _new_row(replace(terms, predicate=accepted.predicate), strength, actor, machine=LiveWatch.OFFERED)
        issues.log(issue, "live_offered", actor=actor, note=strength)


def withdraw_offer(issue: Issue, *, actor: str) -> None:
    if _end(issue.live_watches.filter(machine=LiveWatch.OFFERED), Ending.REMOVED):
        issues.log(issue, "live_withdrawn", actor=actor)


def pause(number: int, *, actor: str) -> list[str]:
    """By number, because the file may hold a watch whose issue is not in this database."""
    with approved.locked() as now, transaction.atomic():
        if (watch := now.for_issue(number)) is None:
            raise Refusal(f"Issue {number} has no live watch on this machine.")
        if row := LiveWatch.objects.filter(key=watch["key"]).first():
            _end(LiveWatch.objects.filter(pk=row.pk), Ending.PAUSED)
            issues.log(row.issue, "live_paused", actor=actor)
        now.drop(number)
        return [f"The live watch of issue {number} is paused.", *wiring.wire(now, add=[])]


def paused(issue: Issue) -> LiveWatch | None:
    last = issue.live_watches.here().order_by("pk").last()
    is_off = last is not None and approved.read().for_issue(issue.pk) is None
    return last if last and is_off and last.ending in (Ending.PAUSED, Ending.LOST, "") else None


def resume(issue: Issue, *, actor: str) -> list[str]:
    if (row := paused(issue)) is None:
        raise Refusal(f"Issue {issue.pk} has no paused watch on this machine.")
    if (terms := terms_of(issue)) is None or terms.predicate != row.predicate:
        raise Refusal(f"The predicate of issue {issue.pk} has changed since the pause. Look at it, and give a new GO.")
    return approve(replace(terms, wording=row.wording), row.strength, actor=actor)


def remove(issue: Issue, *, actor: str) -> list[str]:
    """Also turns down what teammates have switched on, so that the brief stops asking."""
    with approved.locked() as now, transaction.atomic():
        mine, was_on = issue.live_watches.here(), now.for_issue(issue.pk) is not None
        _end(mine, Ending.REMOVED)
        mine.filter(ending__in=[Ending.PAUSED, Ending.LOST]).update(ending=Ending.REMOVED)
        for theirs in issue.live_watches.filter(ended_at=None):
            decline(replace(terms_with(issue, theirs.predicate), wording=theirs.wording), theirs.strength, actor=actor)
        if not was_on:
            return [f"Issue {issue.pk} has no live watch on this machine."]
        issues.log(issue, "live_removed", actor=actor)
        if _was_never_a_fix(issue):
            issues.mark_undone(issue, actor=actor, note="its live watch was removed before it ever acted")
        now.drop(issue.pk)
        return [f"The live watch of issue {issue.pk} is removed.", *wiring.wire(now, add=[])]


def decline(terms: Terms, strength: str, *, actor: str, shared_as: str = "") -> None:
    ended = {"ended_at": timezone.now(), "ending": Ending.DECLINED, "shared_as": shared_as}
    _new_row(terms, strength, actor, machine=home.machine_id(), **ended)


def drop_forgotten() -> None:
    """After `forget`: a watch whose issue or wording is gone from the database goes from the file too."""
    if not approved.path().exists():
        return
    with approved.locked() as now:
        rows = {row.key: row for row in LiveWatch.objects.here().on()}
        for watch in list(now.watches):
            row = rows.get(watch["key"])
            if row is None or (row.wording, row.predicate) != (watch["wording"], watch["predicate"]):
                _end(LiveWatch.objects.filter(key=watch["key"]), Ending.REMOVED)
                now.drop(watch["issue"])
        wiring.wire(now, add=[])


def _checked(terms: Terms, strength: str) -> Terms:
    if strength not in Strength.values:
        raise BadInput(f"The strength must be one of: {', '.join(Strength.values)}, {LiveWatch.OFF}.")
    if terms.parsed.judge and strength != Strength.REMIND:
        raise Refusal("Only a model can tell whether this rule is broken, and a hook calls none. It can only remind.")
    return replace(terms, wording=checked_wording(terms.wording))


def _row_for(terms: Terms, strength: str, now: approved.Approved, actor: str, shared_as: str) -> LiveWatch:
    """The same GO twice is one approval."""
    mine, current = terms.issue.live_watches.here(), now.for_issue(terms.issue.pk) or {}
    same = (current.get("strength"), current.get("predicate"), current.get("wording"))
    if same == (strength, terms.predicate, terms.wording) and (row := mine.on().filter(key=current["key"]).first()):
        mine.filter(pk=row.pk).update(shared_as=shared_as or row.shared_as)
        return row
    name = shared_as or mine.exclude(shared_as="").values_list("shared_as", flat=True).last() or ""
    _end(mine, Ending.REPLACED)
    issues.log(terms.issue, "live", actor=actor, note=f"{strength}, {terms.where}")
    return _new_row(terms, strength, actor, machine=home.machine_id(), shared_as=name)


def _new_row(terms: Terms, strength: str, actor: str, **fields: object) -> LiveWatch:
    covered = {"strength": strength, "predicate": terms.predicate, "wording": terms.wording}
    return LiveWatch.objects.create(
        issue=terms.issue, key=store.new_key(), approved_by=actor[:200], **covered, **fields
    )


def _end(rows: LiveWatchQuerySet, ending: str) -> int:
    return rows.filter(ended_at=None).update(ended_at=timezone.now(), ending=ending)


def _was_never_a_fix(issue: Issue) -> bool:
    """A GO that is taken straight back must not leave the issue waiting for proof of nothing."""
    issue.refresh_from_db()
    last_save = issue.events.filter(action="saved").last()
    is_only_fix = (
        issue.is_open and issue.saved_at is not None and last_save is not None and last_save.note == SAVED_NOTE
    )
    take_in()
    acted = Firing.objects.filter(watch__issue=issue).exists() or issue.marks.since_fix().exists()
    return is_only_fix and not acted and not issue.live_watches.on().exists()
