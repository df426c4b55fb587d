from datetime import timedelta

import pytest
from django.utils import timezone

from tests.actions.building import store
from tests.apply.conftest import issue, path, skill  # noqa: F401
from tests.factories import make_conversation, make_issue, make_project, make_skill, unique_key
from tracker import issues, watches
from tracker.models import Message

ON_A_BRANCH = {"when": {"run": ["git commit"]}, "broken_if": {"branch": ["main"]}}
STEPS = {"K": ("git commit -m fix", "topic"), "B": ("git commit -m oops", "main"), "U": ("git commit -m x", None)}


class Story:
    """One rule in a project's memory file, and conversations about it in the order in which they are told."""

    def __init__(self, title="Work on a branch, not on main"):
        self.project = make_project()
        self.issue = make_issue(make_skill("CLAUDE.md", kind="memory", project=self.project), title)
        self.clock = timezone.now() - timedelta(days=1)

    def talk(self, *steps, branch="main", **fields):
        self.clock += timedelta(minutes=5)
        conversation = make_conversation(**{"project": self.project, "started_at": self.clock, **fields})
        store(conversation, *steps, branch=branch)
        return conversation

    def say(self, conversation, text, line=0):
        return Message.objects.create(
            key=unique_key(), conversation=conversation, text=text, line=line, said_at=conversation.started_at
        )

    def tell(self, outcomes):
        """A conversation for each letter: Kept, Broken or Unknown. Returns them, with the record brought up to date."""
        told = [self.talk(STEPS[letter][0], branch=STEPS[letter][1]) for letter in outcomes]
        self.capture(*told)
        return told

    def capture(self, *conversations, model=None):
        self.lines = watches.keep_up([each.pk for each in conversations], model=model)
        self.issue.refresh_from_db()

    def accept(self, predicate=ON_A_BRANCH):
        return watches.accept(self.issue, predicate, actor="ada")

    def fix(self, predicate=ON_A_BRANCH):
        if predicate:
            self.accept(predicate)
        issues.mark_saved(self.issue, actor="ada")
        self.clock = max(self.clock, timezone.now())

    @property
    def record(self):
        self.issue.refresh_from_db()
        return watches.record_of(self.issue)


@pytest.fixture
def story(db):
    return Story()


@pytest.fixture
def mended(story):
    """Broken three times, and then fixed: three kept chances will prove it."""
    story.tell("BBB")
    story.fix()
    return story
