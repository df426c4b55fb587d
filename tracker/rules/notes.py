"""Feedback notes in Claude Code's auto-memory, and whether one has earned a place in a real file."""

import re
from dataclasses import dataclass

from tracker.lib.redact import redact
from tracker.lib.text import clip, fingerprint
from tracker.loading import Client, Note, When, auto_memory, loaded_by
from tracker.models import Conversation, Issue, Project, Quote
from tracker.predicates import evaluate
from tracker.predicates.plain import from_words
from tracker.projects import project_roots
from tracker.skillfiles.passages import passages
from tracker.skills import Home, home_for
from tracker.skills.profiles import user_folders
from tracker.skills.sayings import Wordings
from tracker.skills.shelf import current_text, shown
from tracker.watches.log import logs_of
from tracker.watches.scope import for_project

NEEDED = 2
_HISTORY = 200
_QUOTES = 2000


@dataclass
class NotedRule:
    project: Project
    note: Note
    rule: str
    # Conversations in which the person said it again, the agent opened the note, or it broke the rule.
    needed_in: int
    home: Home
    issue: Issue | None

    @property
    def key(self) -> str:
        return _key(self.project, self.note)

    @property
    def file(self) -> str:
        return shown(self.note.path, None)

    @property
    def keeps_being_needed(self) -> bool:
        return self.needed_in >= NEEDED


def noted_rules(project: Project) -> list[NotedRule]:
    """Those that no file which is loaded at the start says yet, the most needed first."""
    if (root := next(iter(project_roots(project)), None)) is None:
        return []
    profiles = [folder for usual, folder, _ in user_folders() if usual == f".{Client.CLAUDE}"]
    notes = [note for profile in profiles for note in auto_memory(root, profile) if note.type == "feedback"]
    loaded = [file.path for file in loaded_by(Client.CLAUDE, root, nested=False) if file.when == When.START]
    written = [current_text(path) for path in loaded if path.name != "MEMORY.md"]
    rules = {note: rule for note in notes if (rule := _rule_of(note))}
    rules = {note: rule for note, rule in rules.items() if not any(map(Wordings([rule]).said_in, written))}
    if not rules:
        return []
    conversations = list(for_project(project).conversations().order_by("-started_at", "-pk")[:_HISTORY])
    needed, home = _needed(project, rules, conversations), home_for(project, conversations=conversations)
    issues = Issue.objects.live().filter(project=project, pattern_key__startswith="note-")
    filed = {issue.pattern_key: issue for issue in issues}
    found = [
        NotedRule(project, note, rule, len(needed[note]), home, filed.get(_key(project, note)))
        for note, rule in rules.items()
    ]
    return sorted(found, key=lambda each: -each.needed_in)


def _key(project: Project, note: Note) -> str:
    return f"note-{fingerprint(project.key, note.path.name)[:16]}"


def _rule_of(note: Note) -> str:
    """A note opens with its rule, and goes on to why and how."""
    opening = (each.text for each in passages(redact(note.text)) if each.kind != "code")
    first = next((text for text in opening if not re.match(r"(?:Why|How to apply):", text)), "")
    return clip(first if first and not first.endswith(":") else redact(note.description), 400)


def _needed(project: Project, rules: dict[Note, str], conversations: list[Conversation]) -> dict[Note, set[str]]:
    needed: dict[Note, set[str]] = {note: set() for note in rules}
    quotes = list(Quote.objects.filter(project=project).order_by("-said_at").values_list("text", "occasion")[:_QUOTES])
    for note, rule in rules.items():
        wordings = Wordings([rule, note.description])
        needed[note] |= {occasion for text, occasion in quotes if wordings.said_in(text)}
    measures = {note: from_words(rule) for note, rule in rules.items()}
    for log in logs_of(conversations, texts=any(each and "text" in each.keys for each in measures.values())):
        reads = [action.shown() for action in log.actions if action.kind in ("tool", "run")]
        for note, predicate in measures.items():
            is_broken = predicate and evaluate(predicate, log.actions).outcome == "broken"
            if is_broken or any(f"memory/{note.path.name}" in call for call in reads):
                needed[note].add(log.conversation.occasion)
    return needed
