import os

import pytest

from tests.github.description import answer_fields

pytestmark = pytest.mark.skipif(not os.environ.get("TEST_GITHUB_API"), reason="TEST_GITHUB_API is not set")


def test_the_mock_answers_with_fields_that_github_has(github):
    comment, pull = github.comment("Pin it."), github.pull(1)
    assert set(comment) <= answer_fields("GET", "/repos/acme/shop/pulls/comments")
    for method, path in (("GET", "pulls"), ("POST", "pulls"), ("GET", "pulls/1")):
        assert set(pull) <= answer_fields(method, f"/repos/acme/shop/{path}")
    assert "patch" in answer_fields("GET", "/repos/acme/shop/pulls/1/files")
    assert "permission" in answer_fields("GET", "/repos/acme/shop/collaborators/reviewer/permission")
