import re
import shlex

import pytest
import yaml
from django.core.management import get_commands, load_command_class

from tests.factories import ClaudeChat, write_skill
from tracker.agents.install.skills import PLUGIN
from tracker.models import Issue, Skill

SKILLS = sorted(PLUGIN.glob("skills/*/SKILL.md"))
PLACEHOLDERS = {"PROPOSAL": "1", "ISSUE": "1", "TOTAL": "40", "A,B,C,D,E": "8,8,8,8,8"}
WORDS = "remember: always use pnpm to add packages, never npm"


@pytest.mark.parametrize("path", SKILLS, ids=lambda path: path.parent.name)
def test_a_shipped_skill_follows_the_agent_skills_format(path):
    frontmatter = yaml.safe_load(path.read_text().split("---\n")[1])
    assert set(frontmatter) == {"name", "description"}
    assert frontmatter["name"] == path.parent.name
    assert 0 < len(frontmatter["description"]) <= 1024


@pytest.mark.parametrize("path", SKILLS, ids=lambda path: path.parent.name)
def test_every_command_in_a_shipped_skill_parses(path):
    lines = re.findall(r"^    correctionloop (.*?)(?: <<.*)?$", path.read_text(), re.MULTILINE)
    assert lines
    for name, *arguments in map(shlex.split, lines):
        parser = load_command_class(get_commands()[name], name).create_parser("correctionloop", name)
        parser.parse_args([PLACEHOLDERS.get(argument, argument) for argument in arguments])


@pytest.mark.parametrize("knows_its_id", [True, False])
def test_a_logged_correction_that_capture_meets_again_counts_once(cli, home, knows_its_id):
    write_skill(home / ".claude/skills")
    chat = ClaudeChat(home / "chat.jsonl", cwd=home).user("add lodash").skill("deps").agent("I ran npm.").user(WORDS)
    identity = ("--task", chat.session) if knows_its_id else ("--agent", "claude")
    cli("record", WORDS, "--skill", "deps", "--title", "Add packages with pnpm", *identity)
    chat.clock = Issue.objects.get().filed_at
    chat.user("log this chat").agent("Filed.")

    assert cli("capture", chat.path).code == 0

    assert list(Issue.objects.values_list("title", "count")) == [("Add packages with pnpm", 1)]


def test_the_shipped_skills_are_not_catalogued(cli, home):
    write_skill(home / ".claude/skills")
    assert cli("install", "claude").code == cli("capture").code == 0
    assert [skill.pk for skill in Skill.objects.all()] == ["deps"]
