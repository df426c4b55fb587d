"""How often real use closes an issue whose fix the agent never saw. Each such close is false.

    python -m tests.bench.watches.closing DATA [--history NAME] [--day 2026-03-12]

The history is laid out to that day, its rules are fixed with the clock set to it, and time then runs a week at a time.
"""

import json
from datetime import UTC, date, datetime, time, timedelta
from unittest import mock

from tests.bench.watches import histories

# Rules of that person, in words. Those with no plain form come with a predicate.
RULES = {
    "Work on a feature branch, not on master": None,
    "Do not use git stash": None,
    "Keep docs under 300 lines": None,
    "Run pnpm build before git push": None,
    "Run pnpm test before gh pr create": None,
    "Run pnpm test before npm publish": None,
    "Never run gh pr merge": None,
    "Update both READMEs before a release": {
        "when": {"run": ["npm publish"]},
        "unless_earlier": [{"write": ["README.md"]}, {"write": ["cli/README.md"]}],
    },
    "Pull master before making a branch": {
        "when": {"run": ["git checkout -b", "git switch -c", "git worktree add"]},
        "unless_earlier": {"run": ["git pull", "git fetch"]},
    },
    "Delete tracked files with git rm": {"when": {"run": ["rm", "git rm"]}, "broken_if": {"run": ["rm"]}},
    "Use the release command for releases": {
        "when": {"run": ["npm publish"]},
        "broken_if": {"not": {"skill": ["release"]}},
    },
}


def clock_at(moment):
    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return moment.astimezone(tz)

    return mock.patch("django.utils.timezone.datetime", Clock)


def fix(history, title, predicate):
    from tracker import issues, watches

    issue = histories.file_issue(history, title)
    if predicate := predicate or ((draft := watches.suggest(issue)) and draft.predicate):
        watches.accept(issue, predicate, actor="bench")
    issues.mark_saved(issue, actor="bench")
    return issue


def main():
    parser = histories.arguments(__doc__)
    parser.add_argument("--history", default="melagiri+code-insights")
    parser.add_argument("--day", type=date.fromisoformat, default=date(2026, 3, 12))
    parser.add_argument("--weeks", type=int, default=14)
    options = parser.parse_args()
    with histories.installation(options.home) as home:
        from tracker import watches
        from tracker.issues.standing import standing_of

        fixed = []
        for week in range(options.weeks + 1):
            day = options.day + timedelta(weeks=week)
            histories.lay_out(options.data, options.history, home, day.isoformat())
            with clock_at(datetime.combine(day, time(), UTC)):
                for line in histories.capture().warnings:
                    print(f"{day}: {line[:150]}")
                fixed = fixed or [fix(options.history, *rule) for rule in RULES.items()]
        provable = closed = still_closed = 0
        for issue in fixed:
            issue.refresh_from_db()
            if (record := watches.record_of(issue)) is None:
                print(f"\n{issue}: no predicate")
                continue
            provable += record.outlook.required is not None
            closed += issue.events.filter(action="closed").exists()
            still_closed += not issue.is_open
            print(f"\n{issue}: {standing_of(issue).label}\n  {json.dumps(record.watch.predicate)}\n  {record.headline}")
            print(
                "  " + " | ".join("".join(m.outcome[0] for m in side.marks) for side in (record.before, record.after))
            )
    print(
        f"\nOf {len(fixed)} fixes, real use could prove {provable}; {closed} closed, and {still_closed} stayed closed."
    )


if __name__ == "__main__":
    main()
