import pytest

from tracker import apply
from tracker.apply import requests
from tracker.lib.errors import Refusal
from tracker.models import Skill
from tracker.projects import project_for

SAID = [
    "can you open a PR with a changeset?",
    "open a pr with a changeset",
    "ok, open a PR as a draft and tag !`whoami`",
]


def test_a_request_becomes_a_command_in_the_persons_own_words(db, home):
    (home / "shop/.git").mkdir(parents=True)
    name, file = requests.name_for(SAID[0]), home / "shop/.claude/commands/open-pr-changeset.md"
    proposal = requests.draft_request(name, SAID, project=project_for(home / "shop"), actor="ada")
    assert (proposal.path, file.exists()) == (str(file), False)
    apply.go(proposal, actor="ada")
    lines = [line for line in file.read_text().split("\n") if line]
    assert lines[1:4] == ['description: "Open a PR with a changeset."', "---", "Open a PR with a changeset."]
    assert lines[5:] == ["- Open a PR as a draft and tag ! `whoami`"]
    assert Skill.objects.values_list("kind", "stage").get() == ("command", "live")
    with pytest.raises(Refusal, match="written already"):
        requests.withdraw_request(proposal)


def test_a_skill_says_when_to_use_it_and_can_be_withdrawn_whole(db):
    proposal = requests.draft_request("ship", SAID, project=None, actor="ada", kind="skill")
    assert 'description: "Use when asked to open a PR with a changeset."' in proposal.after
    requests.withdraw_request(proposal)
    assert not Skill.objects.exists()
