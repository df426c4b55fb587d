"""A scripted judge and a small workspace, for tests of everything around the judge."""

from dataclasses import replace

import pytest

from tests.factories import ClaudeChat, write_skill
from tracker.capture import judging, run
from tracker.judges.types import Finding, Judgement, Match

PNPM = "no, we always use pnpm here, never npm"


def finding(title="Use pnpm", skill="deps", **fields):
    return Finding(title, "Adding a package", f"{title}.", skill=skill, **{"certain": True, **fields})


class ScriptedJudge:
    """Gives `findings[text]` for a message, and matches the rules whose titles are paired in `same`."""

    def __init__(self, name):
        self.name, self.problems, self.findings, self.same, self.seen = name, [], {}, [], []
        self.failed, self.answers, self.can_match = False, None, True

    def judge(self, cases):
        for index, case in enumerate(cases):
            if self.answers is not None and len(self.seen) >= self.answers:
                return
            self.seen.append(case.text)
            found = [replace(each) for each in self.findings.get(case.text, [])]
            yield index, Judgement(0.9 if found else 0.1, found)

    def match(self, new, known):
        if not self.can_match:
            return None
        titles = [rule.title for rule in (*known, *new)]
        earlier = [titles[: len(known) + index] for index in range(len(new))]
        return [
            Match(same=next((i for i, title in enumerate(before) if {title, rule.title} in self.same), None))
            for rule, before in zip(new, earlier, strict=True)
        ]


class Workspace:
    def __init__(self, home, cli, monkeypatch):
        self.cli, self.monkeypatch, self.chats = cli, monkeypatch, home / ".claude" / "projects" / "shop"
        self.project, self.skills = home / "shop", home / ".claude" / "skills"
        self.project.mkdir()
        write_skill(self.skills)
        write_skill(self.skills, "changelog", "Write changelog entries for a release.")
        self.chats.mkdir(parents=True)

    def chat(self, *said, skill="deps", **options):
        chat = ClaudeChat(self.chats / f"{len(list(self.chats.iterdir()))}.jsonl", **{"cwd": self.project, **options})
        chat.user("add lodash")
        if skill:
            chat.skill(skill)
        for text in said:
            chat.agent("Done.").user(text)
        return chat

    def capture(self, *arguments, code=0):
        result = self.cli("capture", *arguments, "--json")
        assert result.code == code, result.err
        return result.json

    def outcomes(self, *arguments):
        return [each["outcome"] for each in self.capture(*arguments)["findings"]]

    def use_judge(self, name="local"):
        judge = ScriptedJudge(name)
        judge.findings[PNPM] = [finding()]
        self.monkeypatch.setattr(judging, "chosen_judge", lambda **_: judge)
        self.monkeypatch.setattr(run, "current_spec", lambda: "none" if name == "local" else name)
        return judge


@pytest.fixture
def workspace(home, cli, monkeypatch):
    return Workspace(home, cli, monkeypatch)


@pytest.fixture
def judge(workspace):
    return workspace.use_judge()
