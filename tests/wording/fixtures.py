import os

import pytest

from tracker.wording import embedding


@pytest.fixture
def no_embeddings(monkeypatch):
    monkeypatch.setattr(embedding, "_load", lambda: "The embedding model could not be loaded.")


@pytest.fixture
def embeddings():
    if reason := embedding.unavailable_reason():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(params=["embeddings", "no_embeddings"])
def either_way(request):
    request.getfixturevalue(request.param)
