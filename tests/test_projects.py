import shutil

import pytest

from tests.factories import make_conversation
from tracker.checkouts import clean_remote, locate
from tracker.projects import merge_projects, project_for, project_roots

pytestmark = pytest.mark.django_db


@pytest.fixture
def checkout(home):
    (home / "shop" / ".git" / "worktrees" / "fix").mkdir(parents=True)
    (home / "shop" / ".git" / "config").write_text(
        '[remote "origin"]\n\turl = https://u:pw@example.com/acme/shop.git\n'
    )
    return home / "shop"


@pytest.mark.parametrize(
    "url",
    ["git@example.com:Acme/shop.git", "https://me:p@ss@example.com/acme/shop/", "ssh://git@example.com:22/acme/shop"],
)
def test_every_spelling_of_a_remote_is_one_address_without_credentials(url):
    assert clean_remote(url) == "example.com/acme/shop"


def test_a_worktree_is_remembered_after_it_is_deleted(checkout, home):
    worktree = home / "elsewhere"
    worktree.mkdir()
    (worktree / ".git").write_text(f"gitdir: {checkout}/.git/worktrees/fix\n")
    project = project_for(worktree)
    shutil.rmtree(worktree)
    assert project_for(worktree) == project_for(checkout / "src") == project
    assert (project.address, project_roots(project)) == ("example.com/acme/shop", [checkout])


@pytest.mark.parametrize("tail", ["/.claude/worktrees/fix", "/.worktrees/fix/src", ".worktrees/fix", "-worktrees/fix"])
def test_a_deleted_worktree_is_traced_by_its_path(tail):
    assert locate(f"/srv/shop{tail}").main_root == "/srv/shop"


def test_a_pooled_worktree_joins_the_project_of_its_name(checkout):
    assert project_for(checkout) == project_for("/srv/me/.codex/worktrees/a1b2/shop")


def test_merged_projects_share_their_past_and_future():
    keep, drop = project_for("/srv/shop"), project_for("/srv/shop-copy")
    conversation = make_conversation(project=drop)
    merge_projects(keep, drop)
    conversation.refresh_from_db()
    assert conversation.project == project_for("/srv/shop-copy") == keep
