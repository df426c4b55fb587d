import pytest

from tests.audit.ledgers.files import lessons, repository
from tests.browser.fixtures import *  # noqa: F403

PNPM = "Use pnpm install, never npm install"
CLOCKS = "Always store timestamps in UTC"


@pytest.fixture
def learn(cli, tmp_path):
    """learn(shop=[...], blog=[...]) ingests these lessons."""

    def ingest(**by_repository):
        for name, bullets in by_repository.items():
            cli("ingest", lessons(repository(tmp_path, name), *bullets))

    return ingest


@pytest.fixture
def recurring(learn):
    learn(shop=[PNPM, "Invoices are numbered by year"], blog=[f"{PNPM} here"])
