from tests.apply.conftest import issue, path, skill  # noqa: F401
