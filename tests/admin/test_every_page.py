"""Rules that hold for every admin page, those of other apps included."""

import re

from django.contrib import admin
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.admin.population import pages, populate, routes
from tracker.admin import extensions
from tracker.models import Issue
from tracker.rules.overview import MOST_PROJECTS

MARKUP = "<img src=x onerror=alert(1)>\"'<"
WRITES = ("INSERT", "UPDATE", "DELETE")


def filled(route):
    return re.sub(r"<[^>]+>", "1", route)


def own_routes():
    return [filled(f"/admin/{route.pattern}") for route in extensions.routes]


def test_nothing_is_served_without_sign_in(client, db):
    populate(12, 2)
    for route, name in routes():
        if name != "login":
            for response in (client.get(filled(route)), client.post(filled(route))):
                assert response.status_code == 302, route
                assert response.url.startswith("/admin/login/") or name == "logout", route


def test_every_post_needs_a_csrf_token(admin_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    assert {route for route, _ in routes() if client.post(filled(route)).status_code != 403} == set()


def test_staff_with_no_permission_sees_no_text(staff):
    populate(12, 2, text="private words")
    client = staff()
    for name, url in pages().items():
        assert b"private words" not in client.get(url).content, name


def test_a_viewer_can_change_nothing(staff):
    populate(12, 2)
    client = staff(*Permission.objects.filter(codename__startswith="view_").values_list("codename", flat=True))
    allowed = {url for url in own_routes() if client.post(url).status_code not in (403, 405)}
    # One works its figures out afresh and stores none; the other only narrows what this person sees.
    assert allowed == {"/admin/health/refresh/", "/admin/project/"}


def test_no_get_writes_and_no_page_shows_stored_text_as_markup(admin_client, short_inbox):
    populate(12, 2, text=MARKUP)
    with CaptureQueriesContext(connection) as queries:
        shown = {url: admin_client.get(url) for url in pages().values()}
        for url in own_routes():
            admin_client.get(url, {"id": 1})
    assert [query["sql"] for query in queries if query["sql"].startswith(WRITES)] == []
    assert {url for url, response in shown.items() if "/change/" in url and response.status_code != 200} == set()
    html = {url: page.content for url, page in shown.items() if "html" in page["Content-Type"]}
    assert {url for url, content in html.items() if b"<img src=x" in content} == set()
    assert sum(b"&lt;img src=x" in content for content in html.values()) > 20


def test_the_number_of_queries_does_not_grow_with_the_data(admin_client, short_inbox):
    def counts():
        found = {}
        # The cards' hints are looked up once, and then kept for a while.
        admin_client.get(addresses["inbox"]), admin_client.get(addresses["needs_skill"])
        for name, url in addresses.items():
            with CaptureQueriesContext(connection) as queries:
                admin_client.get(url)
            found[name] = len(queries)
        return found

    populate(60, 3)
    addresses = pages()
    few = counts()
    # These grow to a limit: a query for each of twelve weeks that has messages, and two for each project shown.
    few["index"] += 12
    few["report_cards"] += 2 * MOST_PROJECTS
    populate(400, 70, tag="b")
    assert {name: (few[name], count) for name, count in counts().items() if count > few[name]} == {}


def test_none_of_our_rows_can_be_deleted(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    deletable = [model for model, page in admin.site._registry.items() if page.has_delete_permission(request)]
    assert {model._meta.app_label for model in deletable} == {"auth"}


def test_an_odd_address_is_no_server_error(admin_client):
    populate(12, 2)
    for query in ("p=0", "p=99999", "p=x", "show=x", "q=%00", "q=%23", "q=%C2%B2", "q=" + "9" * 40):
        assert admin_client.get(f"/admin/tracker/issue/?{query}", follow=True).status_code == 200, query


def test_rows_beyond_the_counted_ones_can_be_reached(admin_client, monkeypatch):
    monkeypatch.setattr("tracker.admin.paging.COUNT_LIMIT", 60)
    populate(200, 2)
    assert "60+ issues" in admin_client.get("/admin/tracker/issue/?show=all").text
    last = admin_client.get("/admin/tracker/issue/?show=all&p=8")
    assert list(last.context["cl"].result_list)[-1] == Issue.objects.earliest("pk")
