import shutil
from itertools import permutations

import pytest

from tests.factories import ClaudeChat, make_conversation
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


def test_a_pooled_worktree_that_is_met_first_joins_its_repository_later(checkout):
    conversation = make_conversation(project=project_for("/srv/me/conductor/workspaces/shop/oslo"))
    project = project_for(checkout)
    conversation.refresh_from_db()
    assert conversation.project == project_for("/srv/me/conductor/workspaces/shop/lima") == project


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_renamed_checkout_is_known_by_what_git_printed_there(checkout, order):
    moved = ["example.com:acme/store.git", "example.com:acme/shop.git"]
    places = [(checkout,), ("/srv/me/store", None, moved), ("/srv/me/conductor/workspaces/store/oslo",)]
    for number in order:
        project_for(*places[number])
    assert [project.address for project in Project.objects.filter(merged_into=None)] == ["example.com/acme/shop"]


def test_two_repositories_of_one_name_stay_apart(checkout):
    other = project_for("/srv/them/shop", "https://example.com/them/shop")
    assert len({project_for(checkout), other, project_for("/srv/me/conductor/workspaces/shop/oslo")}) == 3


def test_a_link_or_another_case_of_a_drive_is_the_same_folder(home):
    (home / "notes").mkdir()
    (home / "link").symlink_to(home / "notes")
    assert project_for(home / "link") == project_for(home / "notes")
    assert project_for("C:\\Work\\Shop") == project_for("c:/work/shop/")


def test_a_folder_that_gets_a_remote_stays_one_project(checkout):
    config = (checkout / ".git" / "config").rename(checkout / "config")
    conversation = make_conversation(project=project_for(checkout))
    config.rename(checkout / ".git" / "config")
    project_for(checkout)
    conversation.refresh_from_db()
    assert conversation.project.address == "example.com/acme/shop"


def test_an_exclusion_survives_a_merge_until_it_is_lifted(cli, home):
    for name in ("clients", "clients/acme"):
        ClaudeChat(home / f".claude/projects/p/{name}.jsonl", cwd=f"/srv/{name}").user("hello")
    keep, drop = project_for("/srv/shop"), project_for("/srv/clients")
    cli("config", "exclude", "/srv/clients")
    merge_projects(keep, drop)
    assert cli("capture", "--no-judge", "--json").json["messages"] == 0
    cli("config", "include", "shop")
    assert cli("capture", "--no-judge", "--json").json["messages"] == 2
