import pytest

from tests.factories import write_skill
from tracker.judges.local.shortlist import KEPT, shortlist
from tracker.judges.types import Case, SkillCard
from tracker.models import Skill
from tracker.skills import identify, sync_skills


def test_only_the_few_skills_that_could_fit_are_indexed():
    cards = [SkillCard(f"skill-{number}", f"Topic {number}.", "Nothing of note.") for number in range(500)]
    cards.append(SkillCard("deps", "Third-party code.", "Add packages with pnpm."))
    kept = [card.name for card in shortlist(Case("no, use pnpm", loaded=("skill-499",), skills=tuple(cards)))]
    assert (kept[-2:], len(kept)) == (["skill-499", "deps"], KEPT + 1)


@pytest.mark.django_db
@pytest.mark.parametrize("edit", ["", "One more line.\n"])
def test_moved_skills_keep_their_keys_and_each_text_is_read_a_few_times(edit, home, monkeypatch):
    library, count = home / ".claude/skills/old", 30
    for number in range(count):
        write_skill(library, f"s{number}", body=" ".join(f"word{number}x{each}" for each in range(20)) + "\n")
    sync_skills(folders=[], projects=[])
    for path in library.rename(library.with_name("new")).glob("*/SKILL.md"):
        path.write_text(path.read_text() + edit)
    read, words = [], identify._words
    monkeypatch.setattr(identify, "_words", lambda text: read.append(len(text) > 100) or words(text))

    report = sync_skills(folders=[], projects=[])

    assert (report.added, report.vanished, sum(read)) == ([], [], 2 * count if edit else 0)
    assert Skill.objects.get(pk="s7").relative_path == ".claude/skills/new/s7/SKILL.md"


@pytest.mark.django_db
def test_a_sync_that_finds_no_change_builds_no_skill(home, monkeypatch):
    for number in range(3):
        write_skill(home / ".claude/skills", f"s{number}")
    sync_skills(folders=[], projects=[])
    monkeypatch.setattr(Skill, "from_db", lambda *row, **more: pytest.fail("A skill was built."))
    assert sync_skills(folders=[], projects=[]).added == []
