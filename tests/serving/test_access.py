import socket

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from tracker.serving.signin import new_link

pytestmark = pytest.mark.django_db


def signed_in(client):
    return "_auth_user_id" in client.session


def test_a_link_signs_in_once():
    link, first, second = new_link(""), Client(), Client()
    for client in (first, second):
        client.get(link)
    assert (signed_in(first), signed_in(second)) == (True, False)


def test_a_link_does_nothing_off_loopback_or_behind_a_proxy(client, settings):
    client.get(new_link(""), REMOTE_ADDR="192.0.2.7")
    settings.PUBLIC_URL = "https://loop.example.com"
    client.get(new_link(""))
    assert not signed_in(client)


def test_a_link_does_not_raise_an_existing_accounts_rights(client):
    User.objects.create_user("tester", is_staff=True)
    client.get(new_link(""))
    assert (signed_in(client), User.objects.get().is_superuser) == (True, False)


def test_serving_off_loopback_needs_a_real_account(cli):
    User.objects.create_superuser("tester")
    result = cli("serve", "--host", "0.0.0.0", "--no-browser")
    assert (result.code, "createsuperuser" in result.err) == (1, True)


def test_guessing_passwords_is_throttled_but_the_owner_gets_in_from_elsewhere(client):
    User.objects.create_superuser("owner", password="right-horse")

    def attempt(password, **extra):
        return client.post("/admin/login/", {"username": "owner", "password": password}, **extra).status_code

    assert [attempt("wrong") for _ in range(6)] == [200] * 5 + [429]
    assert [attempt("right-horse"), attempt("right-horse", REMOTE_ADDR="127.0.0.2")] == [429, 302]


@pytest.mark.parametrize(
    ("role", "allowed"), [("Viewer", [True, False, False]), ("Triager", [True, True, False]), ("Approver", [True] * 3)]
)
def test_only_approvers_may_give_the_go(role, allowed):
    user = User.objects.create_user("member")
    user.groups.add(Group.objects.get(name=role))
    assert [user.has_perm(f"tracker.{name}") for name in ("view_issue", "change_issue", "go_proposal")] == allowed


def test_a_proxy_that_drops_the_host_header_is_told_so(client, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "https://loop.example.com", ["loop.example.com"]
    response = client.get("/admin/", HTTP_HOST="127.0.0.1:8765")
    assert (response.status_code, b"pass the Host header" in response.content) == (400, True)


def test_a_shared_server_does_not_move_to_another_port(cli, settings, monkeypatch):
    User.objects.create_superuser("owner", password="right-horse")
    settings.PUBLIC_URL = "https://loop.example.com"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("tracker.serving.server.DEFAULT_PORT", taken.getsockname()[1])
        result = cli("serve", "--no-browser")
    assert (result.code, "Cannot listen" in result.err) == (1, True)
