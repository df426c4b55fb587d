"""CPU time of the health pages and commands on half a year of generated history.

python -m tests.bench.health [ISSUES]
"""

import io
import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from datetime import timedelta

RULES = [
    ("deps", "packages", "Use pnpm to add packages", "npm install or package-lock.json in a diff"),
    ("deploy", "infra", "Run migrations before restarting the workers", "a restart with no migrate before it"),
    ("changelog", "docs", "Put the newest changelog entry first", "an entry added at the end of the file"),
    ("testing", "tests", "Freeze the clock in tests that compare dates", "datetime.now() in a test"),
    ("review", "process", "Quote the line that a comment is about", "a review comment with no file and line"),
    ("api", "backend", "Regenerate the client when a route changes", "a route changed and the client did not"),
]


def generate(count):
    from django.db import transaction
    from django.utils import timezone

    from audit.scores.history import record_run
    from tracker import issues
    from tracker.models import Correction, Event, Guard, Issue, Proof, Skill

    chance, now = random.Random(7), timezone.now()
    names = [name + (f"-{copy}" if copy else "") for copy in range(count // 600 + 1) for name, *_ in RULES]
    rows = {Issue: [], Proof: [], Event: [], Guard: [], Correction: []}
    for pk in range(1, count + 1):
        position = chance.randrange(len(names))
        _, area, title, watch = RULES[position % len(RULES)]
        filed = now - timedelta(days=chance.uniform(12, 180))
        issue = Issue(pk=pk, skill_id=names[position], title=f"{title} (case {pk})", area=area, filed_at=filed)
        issue.date_filed, issue.base_count, issue.count = filed.date(), 0, chance.choice([1, 1, 1, 2, 3, 5])
        issue.rule_class, issue.pattern_key = chance.choice(["mechanical", "judgmental"]), f"{area}-case-{pk}"
        rows[Issue].append(issue)
        rows[Event].append(Event(issue_id=pk, action="filed", at=filed))
        for number in range(issue.count):
            key = f"{pk}-{number}"
            rows[Correction].append(Correction(key=key, occasion=key, issue_id=pk, state="filed", quote=title))
        if chance.random() < 0.6:
            issue.watch, issue.saved_at = watch, filed + timedelta(days=chance.uniform(0, 9))
            _after_the_save(issue, chance, rows)
    with transaction.atomic():
        Skill.objects.bulk_create(Skill(pk=name, stage="live") for name in names)
        for model, made in rows.items():
            model.objects.bulk_create(made, batch_size=500)
    for name in names:
        issues.recount(name)
    for week, each in enumerate([5, 6, 5, 7, 8, 7, 8, 6, 6, 8, 9, 9]):
        scores, at = [each, each - 1, each, each + 1, each], now - timedelta(weeks=12 - week)
        record_run(Skill.objects.get(pk="deps"), scores, actor="me", ran_at=at, fix_applied=week in (2, 6, 8))


def _after_the_save(issue, chance, rows):
    from tracker.models import Event, Guard, Proof

    later = issue.saved_at + timedelta(days=2)
    rows[Event].append(Event(issue_id=issue.pk, action="saved", at=issue.saved_at))
    if chance.random() < 0.15:
        issue.reopened_at, issue.saved_at = later, None
        return
    level = chance.choice(["stated", "stated", "behavior", "artifact"])
    rows[Proof].append(Proof(pk=issue.pk, issue_id=issue.pk, level=level, verdict="passed", created_at=issue.saved_at))
    issue.status, issue.closed_reason = "closed", "proven"
    issue.closing_proof_id, issue.closed_at = issue.pk, issue.saved_at
    rows[Event] += [Event(issue_id=issue.pk, action="held", at=later) for _ in range(chance.choice([0, 0, 1, 1, 3]))]
    if level == "artifact":
        seen = {"outcome": "clean", "ran_at": later, "seen_failing": chance.random() < 0.5}
        rows[Guard].append(Guard(issue_id=issue.pk, command=f"./scripts/check-{issue.area}.sh", **seen))


def measure():
    from django.contrib.auth.models import User
    from django.core.management import CommandError, call_command
    from django.test import Client

    client = Client(HTTP_HOST="localhost")
    client.force_login(User.objects.get_or_create(username="bench", is_staff=True, is_superuser=True)[0])
    client.get("/admin/audit/lesson/")
    for page in ("health/refresh", "doctor/refresh"):
        start = time.process_time()
        assert client.post(f"/admin/{page}/").status_code == 302
        print(f"/admin/{page + '/':<22}{time.process_time() - start:6.2f} s")
    for page in ("health", "health/lists/watch", "health/lists/debt", "doctor", "tracker/guard", "audit/scoredrun"):
        start = time.process_time()
        assert client.get(f"/admin/{page}/").status_code == 200
        print(f"/admin/{page + '/':<22}{time.process_time() - start:6.2f} s")
    for command in ("audit stats", "audit rollup --dry-run", "doctor"):
        start = time.process_time()
        with suppress(CommandError):
            call_command(*command.split(), stdout=io.StringIO(), stderr=io.StringIO())
        print(f"{command:<29}{time.process_time() - start:6.2f} s")


def main():
    import django

    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CORRECTIONLOOP_HOME=folder, DATABASE_URL=f"sqlite:///{folder}/bench.sqlite3")
        os.environ["DJANGO_SETTINGS_MODULE"] = "correctionloop.settings"
        django.setup()
        from tracker.storage.schema import ensure_ready

        ensure_ready()
        generate(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
        measure()


if __name__ == "__main__":
    main()
