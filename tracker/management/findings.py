"""Findings and capture reports as lines for a terminal."""

from collections.abc import Iterator

from tracker.capture.report import CaptureReport
from tracker.corrections.outcome import Outcome
from tracker.lib.text import clip, counted, one_line

LABELS = {
    "filed": "filed",
    "repeat": "heard again",
    "reopened": "reopened",
    "review": "for review",
    "needs_skill": "with no skill",
    "set_aside": "set aside",
}
# Too many to name one by one, and nothing to mend.
ROUTINE_SKIPS = ("subagent", "headless", "own_call", "not_a_conversation", "excluded", "older than --since")
NAMED_SKIPS = 20


def finding_line(finding: Outcome) -> str:
    place = " ".join(filter(None, (f"#{finding.issue}" if finding.issue else "", finding.skill)))
    notes = [
        finding.reason and finding.reason.replace("_", " "),
        finding.count and finding.count > 1 and f"heard {finding.count} times",
        finding.likely_issue and f"may repeat #{finding.likely_issue}",
        finding.conflicts_with and f"contradicts #{finding.conflicts_with}",
    ]
    text = clip(one_line(finding.title or finding.quote), 100)
    aside = "; ".join(str(note) for note in notes if note)
    return f"{finding.outcome:<12}{place + ': ' if place else ''}{text}" + (f" ({aside})" if aside else "")


def report_lines(report: CaptureReport, *, explain: bool = False) -> Iterator[str]:
    for finding in report.findings:
        if explain:
            yield f"{finding.score:.2f} {finding_line(finding)}  [{finding.path}:{finding.line}]"
        elif finding.issue or finding.outcome == "needs_skill":
            yield finding_line(finding)
    if not report.files:
        yield "No transcripts found. Looked in:"
        yield from (f"  {folder}" for folder in report.looked_in)
    else:
        yield _files_line(report)
        if report.skip_counts().get("headless"):
            yield "  No person was seen in the headless runs. To read them too, add --include-headless."
    odd = [entry for entry in report.skipped if entry["reason"] not in ROUTINE_SKIPS]
    yield from (f"  {entry['path']}: {entry['reason']}" for entry in odd[:NAMED_SKIPS])
    if len(odd) > NAMED_SKIPS:
        yield f"  and {len(odd) - NAMED_SKIPS} more; --json lists them all"
    counts = report.outcome_counts()
    outcomes = ", ".join(f"{counts[outcome]:,} {label}" for outcome, label in LABELS.items() if counts[outcome])
    new = f"{counted(report.messages, 'new message')} in {counted(report.conversations, 'conversation')}"
    yield f"{new}: {outcomes}." if outcomes else f"{new}."
    if report.discarded:
        yield f"{counted(report.discarded, 'finding')} discarded for a quote or a skill that does not exist."
    if report.pending:
        yield f"{counted(report.pending, 'message')} pending for the next run."


def _files_line(report: CaptureReport) -> str:
    line = f"Transcripts: {report.read:,} read, {len(report.skipped):,} skipped"
    routine = [
        f"{count:,} {why.replace('_', ' ')}" for why, count in report.skip_counts().items() if why in ROUTINE_SKIPS
    ]
    line += f" ({', '.join(routine)})" if routine else ""
    return line + (f", {report.unchanged:,} unchanged." if report.unchanged else ".")
