from tests.admin.cards import make_card, state_of_everything
from tests.factories import make_skill
from tests.storage.commands import succeed
from tests.storage.databases import connected
from tracker.models import Decision
from tracker.repeats import decisions
from tracker.repeats.decisions import undo


def test_a_decision_can_be_undone_in_a_restored_backup(database, make_database, tmp_path):
    card, skill = make_card("always use pnpm", "pin the charts"), make_skill()
    before, (ticked, unticked) = state_of_everything(), card.quotes.order_by("pk")
    decisions.file(decisions.Choice(card, [ticked], [unticked], "ada"), "Install with pnpm", lambda _: skill)
    succeed("backup", tmp_path / "loop.zip")
    with connected(make_database().url):
        succeed("restore", tmp_path / "loop.zip")
        undo.take_back(Decision.objects.get(), actor="ada")
        assert state_of_everything() == before
