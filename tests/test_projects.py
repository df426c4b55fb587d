import shutil

import pytest

from tests.factories import make_conversation
from tracker.lib.checkouts import clean_remote, locate
from tracker.models import Project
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


@pytest.mark.parametrize("slip", ["/srv/shpo", "/srv/shop.old/src", "~nobody-here/shop"])
def test_a_mistyped_folder_is_refused_rather_than_excluded(cli, slip):
    project_for("/srv/shop")
    assert (cli("config", "exclude", slip).code, Project.objects.count()) == (1, 1)


def test_a_deleted_folder_that_capture_met_can_be_excluded_and_covers_what_is_inside(cli):
    project_for("/srv/clients/shop")
    assert cli("config", "exclude", "/srv/clients").code == 0
    refused = cli("config", "include", "shop")
    assert (refused.code, "inside /srv/clients," in refused.err) == (1, True)
    assert [cli("config", "include", name).code for name in ("/srv/clients", "shop")] == [0, 0]
