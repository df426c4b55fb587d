import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.factories import write_skill
from tests.github.description import check_call
from tests.github.mock import URL, GitHub, git


@pytest.fixture
def checkout(home, monkeypatch):
    """A clone of acme/shop with the skill `deps`, whose pushes go to a bare repository beside it."""
    bare, root = home / "shop.git", home / "shop"
    (home / ".gitconfig").write_text(
        f'[user]\nname = Tester\nemail = tester@example.com\n[url "{bare}"]\ninsteadOf = {URL}.git\n'
    )
    git(home, "init", "-q", "--bare", "-b", "main", str(bare))
    git(home, "init", "-q", "-b", "main", str(root))
    write_skill(root / ".claude" / "skills")
    git(root, "add", "-A")
    git(root, "commit", "-q", "-m", "Start")
    git(root, "remote", "add", "origin", f"{URL}.git")
    git(root, "push", "-q", "-u", "origin", "main")
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def github(home, checkout):
    if not shutil.which("gh"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("gh is not installed")
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        socket, settings = Path(folder) / "github", home / ".config" / "gh"
        settings.mkdir(parents=True)
        (settings / "config.yml").write_text(f'version: "1"\nhttp_unix_socket: {socket}\n')
        (settings / "hosts.yml").write_text("github.com:\n  user: author\n  oauth_token: made-up\n")
        mock = GitHub(socket, home / "shop.git")
        yield mock
        mock.stop()
    for call in mock.calls if os.environ.get("TEST_GITHUB_API") else []:
        check_call(*call)
