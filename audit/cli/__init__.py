"""The actions of the `audit` command. Each parses, calls one function and prints."""

from audit.cli import guards, health, lessons, proofs, scores
from tracker.management.action import Action

ACTIONS: dict[str, type[Action]] = {
    "run": scores.Run,
    "record": scores.Record,
    "trend": scores.Trend,
    "verdict": scores.LastFix,
    "show": scores.Show,
    "lesson": lessons.Lesson,
    "verify": proofs.Verify,
    "probe": proofs.Probe,
    "enforce": guards.Enforce,
    "check": guards.Check,
    "stats": health.Stats,
    "tune": health.Tune,
    "rollup": health.Rollup,
    "extract": health.Extract,
}
