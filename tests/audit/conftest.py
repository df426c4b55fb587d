import subprocess

import pytest

from tests.factories import write_skill
from tracker.models import Issue

GUARD = "test ! -f package-lock.json"


class Shop:
    """A git project with the skill `deps`, driven through the commands as a person would."""

    def __init__(self, root, cli):
        self.root, self.cli = root, cli
        self.skill = write_skill(root / ".claude/skills")
        self.git("init", "-q", "-b", "main")
        self.commit()

    def git(self, *arguments):
        identity = ["-c", "user.name=Tester", "-c", "user.email=tester@example.com"]
        subprocess.run(["git", *identity, *arguments], cwd=self.root, check=True, capture_output=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Work")

    def ok(self, *arguments):
        result = self.cli(*arguments, "--json")
        assert result.code == 0, result.out + result.err
        return result.json

    def filed(self, text="Use pnpm to add packages, never npm", *flags, skill="deps"):
        return Issue.objects.get(pk=self.ok("record", text, "--skill", skill, *flags)["findings"][0]["issue"])

    def save(self, issue):
        self.ok("apply", "--go", self.ok("apply", issue.skill_id, "--issue", issue.pk)["proposal"])
        return fresh(issue)

    def saved(self, *arguments, **options):
        return self.save(self.filed(*arguments, **options))

    def closed(self, *arguments, **options):
        issue = self.saved(*arguments, **options)
        self.ok("apply", "--confirm", issue.pk)
        return fresh(issue)

    def guarded(self, command=GUARD):
        issue = self.saved()
        self.ok("audit", "enforce", issue.pk, "--cmd", command)
        return fresh(issue)

    def check(self, *flags):
        return self.cli("audit", "check", "--json", *flags)

    def break_guard(self):
        (self.root / "package-lock.json").touch()

    def mend_guard(self):
        (self.root / "package-lock.json").unlink()

    def remove_lines(self, word="pnpm", path=None):
        path = path or self.skill
        path.write_text("".join(line for line in path.read_text().splitlines(keepends=True) if word not in line))


def fresh(issue):
    return Issue.objects.get(pk=issue.pk)


def reopenings(issue):
    return issue.events.filter(action="reopened").count()


@pytest.fixture
def shop(home, cli, monkeypatch):
    project = Shop(home / "shop", cli)
    monkeypatch.chdir(project.root)
    return project
