from datetime import UTC, datetime

from tests.factories import make_conversation, make_correction, make_issue
from tests.loading.helpers import checkout
from tracker.projects import project_for
from tracker.skills import home_of, sync_skills

JUNE = datetime(2026, 6, 1, 12, tzinfo=UTC)


class Shop:
    """A checkout that capture knows."""

    def __init__(self, home, files, branch="main"):
        self.root = checkout(home, files, branch=branch)
        self.project = project_for(self.root)
        self.sync()

    def sync(self):
        sync_skills(folders=[], projects=[self.project])

    def conversation(self, agent="claude-code", **fields):
        return make_conversation(**{"agent": agent, "project": self.project, "started_at": JUNE, **fields})

    def correction(self, title, agent="claude-code", at=None, **fields):
        said = {"conversation": self.conversation(agent), "project": self.project, "title": title, **fields}
        return make_correction(quote=title, **said | ({"said_at": at} if at else {}))

    def issue(self, title, agent="claude-code", skill=None, **fields):
        """Filed where the rule should live, unless a skill is given."""
        correction = self.correction(title, agent, **fields)
        issue = make_issue(skill or home_of([correction], self.project).skill(), title, project=self.project)
        correction.issue, correction.state = issue, "filed"
        correction.save()
        return issue
