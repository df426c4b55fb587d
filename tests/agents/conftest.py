import pytest

from tests.agents.live_helpers import checkout


@pytest.fixture
def shop(home, db):
    """A checkout on main, for a person who has all three clients."""
    for client in (".claude", ".codex", ".gemini"):
        (home / client).mkdir()
    return checkout(home / "shop")
