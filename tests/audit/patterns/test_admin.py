from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit.models import CONTRACT_FIELDS, Contract, Learning, Pattern
from tests.audit.patterns.conftest import CLOCKS, PNPM
from tests.factories import make_issue


def queries(client, url):
    with CaptureQueriesContext(connection) as made:
        assert client.get(url).status_code == 200
    return len(made)


def test_the_pages_take_the_same_queries_for_more_patterns(cli, learn, recurring, admin_client):
    cli("patterns"), cli("patterns")
    urls = ["/admin/patterns/", f"/admin/audit/pattern/{Pattern.objects.get().pk}/change/", "/admin/audit/learning/"]
    admin_client.get(urls[0])
    few = [queries(admin_client, url) for url in urls]
    learn(api=[PNPM, CLOCKS], web=[PNPM, CLOCKS])
    cli("patterns")
    assert Pattern.objects.count() == 2 and [queries(admin_client, url) for url in urls] == few


def test_imported_text_is_never_markup(cli, learn, admin_client):
    learn(shop=[f"{PNPM} <script>x</script>"], blog=[f"{PNPM} `<script>`"])
    cli("patterns")
    rows = {"pattern": Pattern.objects.get().pk, "learning": Learning.objects.first().pk}
    for url in ("/admin/patterns/", *(f"/admin/audit/{model}/{pk}/change/" for model, pk in rows.items())):
        assert "<script>x" not in (html := admin_client.get(url).text) and "&lt;script&gt;x" in html


def test_a_viewer_can_decide_nothing(cli, recurring, client, django_user_model):
    cli("patterns")
    viewer = django_user_model.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(viewer)
    pk = Pattern.objects.get().pk
    urls = (f"patterns/{pk}/accept", f"patterns/{pk}/dismiss", f"issues/{make_issue().pk}/contract")
    assert {client.post(f"/admin/{url}/").status_code for url in urls} == {403}
    assert "Dismiss<" not in client.get("/admin/patterns/").text


def test_an_issue_gets_its_contract_from_a_form(admin_client):
    issue = make_issue()
    admin_client.post(f"/admin/issues/{issue.pk}/contract/", dict.fromkeys(CONTRACT_FIELDS, "Said."))
    assert "## Rollback" in admin_client.get(f"/admin/contracts/{issue.contracts.get().pk}/file/").text


def test_a_pattern_goes_from_the_list_to_a_result_in_the_browser(page, cli, recurring, home):
    cli("patterns")
    page.goto("/admin/patterns/")
    page.get_by_role("link", name=PNPM).click()
    page.get_by_text("Proposed contract").wait_for()
    page.get_by_role("link", name="Accept…").click()
    page.get_by_label("Rollback").fill("Delete the hook")
    page.get_by_label("Dated contract file").select_option("yes")
    page.get_by_role("button", name="File the issue").click()
    page.get_by_role("link", name="Read it, or add a result").click()
    page.get_by_role("button", name="Kept").click()
    page.get_by_text("Added the result.").wait_for()
    [file] = (home / "data/contracts").iterdir()
    assert Contract.objects.get().rollback == "Delete the hook" and file.read_text().endswith("| kept |\n")
