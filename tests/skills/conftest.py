import json

import pytest

from tracker.models import Project
from tracker.projects import project_for
from tracker.skills import sync_skills


@pytest.fixture(autouse=True)
def _database(db):
    pass


@pytest.fixture
def sync():
    return lambda *folders: sync_skills(folders=folders, projects=Project.objects.all())


@pytest.fixture
def checkout(tmp_path):
    """checkout("shop") makes a clone's folder and returns it with its project."""

    def make(name="shop", at=None):
        root = at or tmp_path / "code" / name
        (root / ".git").mkdir(parents=True)
        (root / ".git/config").write_text(f'[remote "origin"]\n\turl = git@example.com:acme/{name}.git\n')
        return root, project_for(root)

    return make


@pytest.fixture
def worktree(tmp_path):
    def make(main, name="feature"):
        root = tmp_path / "trees" / name
        root.mkdir(parents=True)
        (root / ".git").write_text(f"gitdir: {main}/.git/worktrees/{name}\n")
        project_for(root)
        return root

    return make


@pytest.fixture
def become(tmp_path, monkeypatch):
    """Carry on as a teammate on another machine, with the same database. Returns their home folder."""

    def switch(person):
        folder = tmp_path / person
        folder.mkdir(exist_ok=True)
        monkeypatch.setenv("HOME", str(folder))
        monkeypatch.setenv("CORRECTIONLOOP_HOME", str(folder / "data"))
        monkeypatch.setenv("CORRECTIONLOOP_USER", person)
        return folder

    return switch


@pytest.fixture
def install(home):
    """Record the plugin `kit` as installed at a version, and return its cache folder."""

    def record(version="1.0.0", **fields):
        cache = home / ".claude/plugins/cache/acme/kit" / version
        cache.mkdir(parents=True)
        installs = {"kit@acme": [{"scope": "user", "installPath": str(cache), **fields}]}
        (home / ".claude/plugins/installed_plugins.json").write_text(json.dumps({"version": 2, "plugins": installs}))
        return cache

    return record
