from django.urls import reverse

from audit.models import CONTRACT_FIELDS, Pattern
from audit.patterns import contracts
from audit.patterns.shapes import common_shapes
from tests.factories import make_issue
from tracker.models import Issue


def test_a_hook_is_filed_as_its_rule_and_names_its_true_source(cli, recurring):
    cli("patterns")
    assert (pattern := Pattern.objects.get()).action.startswith("Add a hook")
    cli("patterns", "accept", pattern.pk)
    diff = cli("apply", "--json").json["diff"]
    assert "pnpm install" in diff and "hook" not in diff
    assert Issue.objects.get().heard == "in 2 ledger entries"


def test_every_stock_hook_has_a_rule():
    assert all(shape.rule for shape in common_shapes() if shape.kind == "hook")


def test_a_sentence_that_denies_a_failure_is_no_case_of_it():
    [silent] = (shape for shape in common_shapes() if shape.name == "A failure stays silent")
    text = "It has no silent fallback. The system won't let it silently switch. Never fail silently."
    assert silent.sentences_in(text) == ["Never fail silently."]


def test_a_dismissed_pattern_comes_back_and_says_that_it_is_unchecked(cli, recurring, admin_client):
    cli("patterns")
    cli("patterns", "dismiss", pk := Pattern.objects.get().pk)
    route = reverse("admin:pattern_bring_back", args=[pk])
    assert route in admin_client.get("/admin/patterns/?show=dismissed").text
    admin_client.post(route)
    assert Pattern.objects.get().state == "proposed" and "Unchecked" in admin_client.get("/admin/patterns/").text


def test_on_a_team_server_a_pattern_needs_a_named_home(cli, recurring, admin_client, settings):
    cli("patterns")
    settings.PUBLIC_URL, pattern = "https://loop.example.com", Pattern.objects.get()
    page = admin_client.post(reverse("admin:pattern_accept", args=[pattern.pk]), {"action": "x", **pattern.draft})
    assert "required" in page.text and not Issue.objects.exists()


def test_a_wrong_result_is_taken_back_from_the_file_too(cli, admin_client):
    contract = contracts.write_contract(make_issue(), dict.fromkeys(CONTRACT_FIELDS, "Said."), actor="tester")
    before = (path := contracts.write_file(contract)).read_text()
    for verdict in ("kept", "reverted"):
        cli("patterns", "result", contract.pk, verdict)
    admin_client.post(reverse("admin:contract_take_back", args=[contract.results.first().pk]))
    assert "| kept |" not in path.read_text() and "| reverted |" in path.read_text()
    cli("patterns", "result", contract.pk, "undo")
    assert (path.read_text(), contract.results.count()) == (before, 0)
