"""Checks of the rows, and of the files that they name."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Trim
from django.utils import timezone

from audit.checks import database
from audit.doctor.problem import NAMED, Problem, for_issues, the_rest
from correctionloop import home
from tracker import guards, issues, policy
from tracker.models import Correction, Event, Guard, Issue, Skill, SkillCopy
from tracker.skills.copies import is_there
from tracker.storage import checks as storage_checks
from tracker.surface import capture_warning

STALE_WATCH = timedelta(days=90)
LONGEST_KEY_WORDS = 12
_VAGUE_WORDS = frozenset(
    """fix fixed fixes bug bugs issue issues problem problems error errors thing things stuff misc tmp temp test
    other todo the a an some 问题 错误 其他 修复""".split()  # noqa: SIM905
)
_RECOUNT = "Run `correctionloop doctor --fix`."


def _miscounted_skills() -> list[tuple[str, int, int]]:
    counted = Skill.objects.annotate(real=Count("issues", filter=Q(issues__status=Issue.Status.OPEN)))
    return list(counted.exclude(open_issues=F("real")).order_by("pk").values_list("pk", "open_issues", "real"))


def _miscounted_issues() -> list[tuple[int, int, int]]:
    """Each one's number, stored count and real count, which takes in the issues merged into it."""
    filed = Correction.objects.filter(issue__isnull=False).values_list("issue").order_by()
    real = Counter(dict(filed.annotate(Count("occasion", distinct=True))))
    rows = list(Issue.objects.order_by("pk").values_list("pk", "count", "base_count", "merged_into"))
    merged_into = {pk: holder for pk, _, _, holder in rows if holder}
    for pk, _, base_count, _ in rows:
        path = {pk}
        while pk in merged_into and merged_into[pk] not in path:
            pk = merged_into[pk]
            path.add(pk)
        real[pk] += base_count
    return [(pk, count, real[pk] or 1) for pk, count, _, holder in rows if not holder and count != (real[pk] or 1)]


def counters() -> Iterator[Problem]:
    skills, counts = _miscounted_skills(), _miscounted_issues()
    for name, stored, real in skills[:NAMED]:
        yield Problem("counter", f"{name} has open_issues={stored}, but {real} are open.", _RECOUNT)
    for pk, stored, real in counts[:NAMED]:
        yield Problem("counter", f"Issue {pk} has count={stored}, but its evidence gives {real}.", _RECOUNT, pk)
    yield from the_rest("counter", len(skills))
    yield from the_rest("counter", len(counts))


def mend_counters() -> int:
    """How many were wrong."""
    skills, counts = _miscounted_skills(), _miscounted_issues()
    for name, _, _ in skills:
        issues.recount(name)
    for pk, _, _ in counts:
        issue = Issue.objects.get(pk=pk)
        with issues.locked(issue):
            issues.count_evidence(issue)
    return len(skills) + len(counts)


def _normal(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def _rules() -> QuerySet[Issue]:
    return Issue.objects.exclude(closed_reason__in=Issue.NOT_FIXES).order_by("pk")


def duplicate_issues() -> Iterator[Problem]:
    """Two rows for one problem split its count. Rules that were flagged as opposites are two problems."""
    seen: dict[tuple[str, str, str], tuple[int, str]] = {}
    pairs: dict[tuple[int, int], str] = {}
    rows = _rules().filter(conflicts_with=None).values_list("pk", "skill_id", "status", "pattern_key", "title")
    for pk, skill, status, key, title in rows.iterator():
        for what, text in (("pattern key", _normal(key)), ("title", " ".join(title.casefold().split()).rstrip(".!"))):
            first, first_status = seen.setdefault((skill, what, text), (pk, status))
            if text and first != pk and Issue.Status.OPEN in (status, first_status):
                pairs.setdefault((first, pk) if status == Issue.Status.OPEN else (pk, first), what)
    for (keep, drop), what in list(pairs.items())[:NAMED]:
        mend = f"Merge {drop} into {keep}, on its page in the admin."
        yield Problem("duplicate", f"Issues {keep} and {drop} have the same skill and {what}.", mend, drop)
    yield from the_rest("duplicate", len(pairs))


def duplicate_skills() -> Iterator[Problem]:
    names = defaultdict(list)
    for name, identity in Skill.objects.filter(merged_into=None).order_by("pk").values_list("pk", "identity"):
        names["name, but for case", name.casefold()].append(name)
        if identity:
            names["file", identity].append(name)
    for (what, _), same in names.items():
        if len(same) > 1:
            yield Problem("duplicate", f"The skills {' and '.join(same)} have one {what}.", "Merge them in the admin.")


def rules_in_two_homes() -> Iterator[Problem]:
    """Within one project, or in a person's own files: different projects each need their own copy."""
    saved = _rules().filter(saved_at__isnull=False).exclude(pattern_key="")
    homes: dict[tuple[str, int | None], dict[str, int]] = defaultdict(dict)
    for pk, skill, project, key in saved.values_list("pk", "skill_id", "skill__project_id", "pattern_key").iterator():
        homes[_normal(key), project].setdefault(skill, pk)
    spread = [(key, skills) for (key, _), skills in homes.items() if len(skills) > 1]
    for key, skills in spread[:NAMED]:
        places = ", ".join(f"{skill} (issue {pk})" for skill, pk in list(skills.items())[:5])
        yield Problem(
            "two_homes", f'The rule "{key}" is saved in {places}.', "Keep one, and `apply --undo` the others."
        )
    yield from the_rest("two_homes", len(spread))


def is_vague(key: str) -> bool:
    words = _normal(key).split()
    return len(words) > LONGEST_KEY_WORDS or all(word in _VAGUE_WORDS or word.isdigit() for word in words)


def vague_keys() -> Iterator[Problem]:
    keyed = _rules().exclude(pattern_key="").values_list("pk", "pattern_key")
    vague = [(pk, key) for pk, key in keyed.iterator() if is_vague(key)]
    for pk, key in vague[:NAMED]:
        mend = "Edit it in the admin to a short slug of the symptom, such as npm-used-in-pnpm-repo."
        yield Problem("vague_key", f'Issue {pk} has the pattern key "{key}", which identifies nothing.', mend, pk)
    yield from the_rest("vague_key", len(vague))


def missing_predicates() -> Iterator[Problem]:
    rows = guards.watched_issues().alias(predicate=Trim("watch")).filter(predicate="", watch_match="", measure=None)
    mend = "Say what the mistake looks like: `correctionloop audit verify {id} --watch TEXT`."
    return for_issues("missing_predicate", rows, "has a saved rule and no watch predicate", mend)


def unproven_closes() -> Iterator[Problem]:
    rows = guards.fixed_issues().filter(status=Issue.Status.CLOSED, closing_proof=None)
    mend = "Run `correctionloop audit verify {id} --result held`, or `--result recurred` to reopen it."
    return for_issues("unproven_close", rows, "is closed with no proof", mend)


def heals_without_notes() -> Iterator[Problem]:
    proven = Issue.objects.filter(entry_type=Issue.EntryType.HEAL, closed_reason=Issue.ClosedReason.PROVEN)
    mend = "Run `correctionloop audit verify {id} --verification TEXT --rollback TEXT`."
    rows = proven.filter(Q(verification="") | Q(rollback=""))
    return for_issues("missing_notes", rows, "is a verified runtime fix with no verification or rollback note", mend)


def missing_skill_files() -> Iterator[Problem]:
    """Skills that this machine had a file for, and has none for now."""
    copies = SkillCopy.objects.filter(machine=home.machine_id(), skill__stage=Skill.Stage.LIVE, skill__merged_into=None)
    paths = defaultdict(list)
    for skill, path in copies.filter(version__isnull=False).order_by("is_worktree", "pk").values_list("skill", "path"):
        paths[skill].append(path)
    # Once capture has seen it go, a file is missed only while open issues wait for it.
    noticed = set(paths) - set(copies.filter(missing_since=None).values_list("skill", flat=True))
    needed = set(Issue.objects.filter(status=Issue.Status.OPEN).values_list("skill", flat=True).distinct())
    gone = [skill for skill in sorted(paths.keys() - (noticed - needed)) if not any(map(is_there, paths[skill]))]
    for skill in gone[:NAMED]:
        mend = "Restore it. If it moved or is no longer wanted, run `correctionloop capture` and reroute its issues."
        yield Problem("missing_file", f"The file of {skill} is gone: {paths[skill][0]}", mend)
    yield from the_rest("missing_file", len(gone))


def lost_rules() -> Iterator[Problem]:
    lost = database.lost_rules()
    for each in lost[:NAMED]:
        mend = "Put it back, or run `correctionloop capture`, which reopens the issue."
        yield Problem(
            "lost_rule", f"The saved rule of issue {each.issue} is gone from {each.file}.", mend, int(each.issue)
        )
    yield from the_rest("lost_rule", len(lost))


def storage() -> Iterator[Problem]:
    return (Problem("storage", problem, mend) for problem, mend in storage_checks.problems())


def thresholds() -> Iterator[Problem]:
    for name, value in policy.current().items():
        if (bounds := policy.THRESHOLDS.get(name)) and not bounds.lowest <= value <= bounds.highest:
            problem = f"{name} is {value}, outside {bounds.lowest} to {bounds.highest}."
            yield Problem("setting", problem, f"Run `correctionloop audit tune --set {name}={bounds.default}`.")


def prevention_debt() -> Iterator[Problem]:
    mend = "Run `correctionloop audit enforce {id} --cmd COMMAND`, or give a reason with `--no-guard`."
    return for_issues("prevention_debt", guards.prevention_debt(), "is mechanical and closed with no guard", mend)


def broken_guards() -> Iterator[Problem]:
    broken = guards.live_guards().filter(outcome=Guard.Outcome.BROKEN).values("issue")
    mend = "Mend the command with `correctionloop audit enforce {id} --cmd COMMAND`."
    return for_issues("broken_guard", Issue.objects.filter(pk__in=broken), "has a guard that cannot run", mend)


def stale_watches() -> Iterator[Problem]:
    cutoff = timezone.now() - STALE_WATCH
    looked_at = Exists(Event.objects.filter(issue=OuterRef("pk"), action__in=("held", "proof"), at__gt=cutoff))
    rows = guards.watched_issues().filter(~looked_at, saved_at__lte=cutoff)
    problem = f"has not been checked for {STALE_WATCH.days} days"
    return for_issues("stale_watch", rows, problem, "Run `correctionloop audit probe {id}`.")


def silent_capture() -> Iterator[Problem]:
    if warning := capture_warning():
        yield Problem("capture", warning, "Until it has, a quiet report means nothing.")
