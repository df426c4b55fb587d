import pytest

from tests.apply.helpers import BODY, filed, live_skill
from tests.browser.fixtures import *  # noqa: F403
from tests.factories import write_skill


@pytest.fixture
def path(home):
    return write_skill(home / ".claude" / "skills", body=BODY)


@pytest.fixture
def skill(db, path):
    return live_skill(path)


@pytest.fixture
def issue(skill):
    return filed(skill)
