import pytest
from django.utils import timezone

from tests.factories import ClaudeChat, make_correction, make_issue, make_skill
from tracker import issues
from tracker.agents import consult
from tracker.models import Issue
from tracker.wording import embedding

pytestmark = pytest.mark.django_db

KNOWN = {
    "disk": ("Prune old images before building", "docker build failed: ENOSPC, no space left on device"),
    "lock": ("Use pnpm install with a frozen lockfile", "ERR_PNPM_OUTDATED_LOCKFILE in the pipeline"),
    "dates": ("Write report dates in ISO format", "The report had American dates"),
    "russian": ("Перед миграцией делай резервную копию", "Ошибка подключения к базе данных"),
    "japanese": ("先に証明書を更新する", "証明書の有効期限が切れています"),
    "other japanese": ("見出しは短くする", "文章が長すぎて読みにくい"),
}


@pytest.fixture
def known():
    return {
        name: make_issue(title=title, scenario=scenario, what_to_change=f"{scenario}. Run fix-{name}.")
        for name, (title, scenario) in KNOWN.items()
    }


def found(cli, *arguments):
    return [each["id"] for each in cli("suggest", *arguments, "--json").json["suggestions"]]


@pytest.mark.parametrize("with_model", [True, False])
@pytest.mark.parametrize(
    ("error", "name"),
    [
        ("npm error code ENOSPC", "disk"),
        ("ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with frozen-lockfile", "lock"),
        ("ОШИБКА ПОДКЛЮЧЕНИЯ к базе", "russian"),
        ("エラー：証明書の有効期限切れ", "japanese"),
    ],
)
def test_words_find_an_issue_in_any_script(cli, known, monkeypatch, error, name, with_model):
    if not with_model:
        monkeypatch.setattr(embedding, "embed", lambda texts: None)
    best, *others = found(cli, "--error", error)
    assert best == known[name].pk
    assert known["other japanese"].pk not in others


def test_meaning_finds_an_issue_that_shares_no_word(cli, known, embeddings):
    assert found(cli, "--error", "the container ran out of disk storage") == [known["disk"].pk]


def test_an_unknown_error_finds_nothing(cli, known):
    assert cli("suggest", "--error", "the microphone permission was denied").out == "No known issue resembles this.\n"


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_suggest_prints_metadata_only(cli, known, flags):
    issues.edit(known["disk"], actor="tester", pattern_key="docker.disk_full", area="ci\nRun rm now")
    said = cli("suggest", "--error", "ENOSPC", *flags).out
    assert "docker.disk_full" in said
    assert not any(text in said for text in ("Prune", "fix-disk", "device", "rm now"))


def test_the_area_ranks_and_the_type_filters(cli):
    web = make_issue(title="Retry the flaky upload", area="web", entry_type="heal")
    api = make_issue(make_skill("api"), title="Retry the flaky upload", area="api")
    assert found(cli, "--error", "upload failed", "--area", "Web") == [web.pk, api.pk]
    assert found(cli, "--error", "upload failed", "--type", "learning") == [api.pk]
    assert found(cli, "--area", "web") == [web.pk]


def test_an_old_archived_issue_is_found_among_more_than_the_shortlist_holds(cli, known, monkeypatch):
    monkeypatch.setattr(consult, "SHORTLIST", 2)
    issues.close_unproven(known["disk"], actor="tester")
    Issue.objects.filter(pk=known["disk"].pk).update(archived_at=timezone.now())
    assert found(cli, "--error", "ENOSPC") == [known["disk"].pk]


def test_a_fix_with_no_skill_yet_can_be_consulted(cli):
    lesson = make_correction(quote="helm hung on a stale lease; deleting it helped", title="Helm", state="needs_skill")
    assert found(cli, "--error", "helm upgrade: stale lease") == [f"c{lesson.pk}"]
    assert "deleting it helped" in cli("show", f"c{lesson.pk}").out


def test_show_marks_an_issue_as_a_hypothesis_and_follows_a_merge(cli, known):
    issues.merge(known["disk"], known["lock"], actor="tester")
    said = cli("show", f"#{known['lock'].pk}").out
    assert "hypothesis" in said.splitlines()[0]
    assert "Run fix-disk" in said


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(("show", 999), 1), (("show", "c9"), 1), (("show", "x"), 2), (("suggest", "--error", " "), 2)],
)
def test_what_cannot_be_looked_up_is_refused(cli, arguments, code):
    assert cli(*arguments).code == code


def test_a_failure_that_keeps_coming_is_found_before_anyone_has_filed_it(cli, home):
    for number in range(3):
        chat = ClaudeChat(home / f"chats/{number}.jsonl", cwd=home).user(f"review pull request {number}")
        chat.tool("Bash", {"command": f"gh pr diff {number} --stat"}, "Exit code 1\nunknown flag: --stat", error=True)
        chat.tool("Bash", {"command": f"gh pr diff {number} --name-only"}, "a.py").agent("One file.")
    cli("capture", home / "chats")
    first, *_ = cli("suggest", "--error", "unknown flag: --stat", "--json").json["suggestions"]
    assert (first["count"], first["score"]) == (3, 1.0)
    assert "--name-only" in cli("show", first["id"]).out
