import pytest

from tracker.judges.recoveries import find_recoveries, local_verdict
from tracker.judges.types import Case, Recovery
from tracker.transcripts.types import ToolCall

EDIT = ToolCall(0, "Edit", "app.py", "ok")


def fails(command, error):
    return ToolCall(0, "Bash", command, error, error=True)


def works(command, said=""):
    return ToolCall(0, "Bash", command, "ok", preamble=said)


def ways(*calls):
    return [recovery.worked for _, recovery in find_recoveries(calls)]


@pytest.mark.parametrize(
    ("failed", "error", "worked"),
    [
        ("npm install", "npm error code EUNSUPPORTEDPROTOCOL", "pnpm install"),
        ("python report.py", "python: command not found", "python3 report.py"),
        ("pytest -q", "ModuleNotFoundError: No module named 'shop'", "uv run pytest -q"),
        ("npm test", 'Missing script: "test"', "npx vitest run"),
        ("sed -i s/a/b/ f.txt", "sed: invalid command code f", "sed -i '' s/a/b/ f.txt"),
        ("docker-compose up -d", "docker-compose: command not found", "docker compose up -d"),
        ("pip install rich", "error: externally-managed-environment", "uv pip install rich"),
        ("./deploy.sh", "This script is retired. Run make ship", "make ship"),
        ("make test", "make: *** No rule to make target 'test'.  Stop.", "make check"),
        ("grep -P 'a\\d' log", "grep: invalid option -- P", "grep -E 'a[0-9]' log"),
        ("terraform apply", "Error: no valid credential sources found", "AWS_PROFILE=ops terraform apply"),
        ("cargo build", "error: the option `Z` is only accepted on nightly", "cargo +nightly build"),
    ],
)
def test_another_way_to_do_the_same_job_is_found(failed, error, worked):
    assert ways(fails(failed, error), works("ls"), works(worked)) == [worked]


def test_a_step_that_cleared_the_way_is_part_of_the_way():
    calls = fails("make seed", "connection refused"), works("docker start db"), works("make seed")
    assert ways(*calls) == ["docker start db && make seed"]


def test_a_failure_hidden_by_a_pipe_is_seen():
    hidden = ToolCall(0, "Bash", "yarn build 2>&1 | tail", "bash: yarn: command not found")
    assert ways(hidden, works("pnpm build")) == ["pnpm build"]


def test_several_tries_count_once_and_keep_the_agents_explanation():
    first = fails("npm i", "unsupported")
    calls = [first, fails("yarn install", "command not found"), works("pnpm install", "This repo uses pnpm.")]
    assert find_recoveries(calls) == [(first, Recovery("npm i", "unsupported", "pnpm install", "This repo uses pnpm."))]


@pytest.mark.parametrize(
    "calls",
    [
        pytest.param([fails("gti status", "gti: command not found"), works("git status")], id="typo in a program"),
        pytest.param([fails("npm run biuld", "Missing script"), works("npm run build")], id="typo in an argument"),
        pytest.param([fails("pytest tests/tset_a.py", "not found"), works("pytest tests/test_a.py")], id="in a path"),
        pytest.param([fails("npm ci", "ETIMEDOUT"), works("sleep 5"), works("npm ci 2>&1 | tail")], id="plain retry"),
        pytest.param([fails("pytest", "1 failed, 3 passed"), EDIT, works("pytest -x")], id="test fixed"),
        pytest.param([fails("make", "undefined: foo"), EDIT, works("make all")], id="code fixed"),
        pytest.param([fails("rm -r out", "The user doesn't want to proceed"), works("rm -ri out")], id="refused"),
        pytest.param([fails("cat a/x.md", "No such file"), works("cat b/x.md")], id="a guess at a path"),
        pytest.param([fails("git push", "rejected: fetch first"), works("git status")], id="only looked"),
        pytest.param([fails("helm lint", "command not found"), works("git commit -m x")], id="moved on"),
        pytest.param([fails("npm i", "unsupported"), ToolCall(0, "Bash", "pnpm i")], id="no result yet"),
        pytest.param([fails("npm i", "unsupported"), fails("pnpm i", "unsupported")], id="never worked"),
        pytest.param([fails("", "oops"), works(""), works("-x")], id="no command"),
    ],
)
def test_what_teaches_nothing_stays_out(calls):
    assert ways(*calls) == []


def test_the_local_judge_offers_a_recovery_whose_cause_is_visible():
    recovery = Recovery("python a.py", "Exit code 127\npython: command not found", "python3 a.py")
    [finding] = local_verdict(Case("", recovery=recovery)).findings
    assert finding.title == "Run `python3 a.py` instead of `python a.py`"
    assert (finding.kind, finding.certain, finding.cause) == ("reality", False, "python: command not found")


def test_the_local_judge_passes_over_an_unexplained_one():
    assert local_verdict(Case("", recovery=Recovery("curl x", "HTTP 000", "curl -L x"))).findings == []


def test_a_call_that_a_hook_refused_is_no_lesson():
    refused = ToolCall(0, "Bash", "npm install", "npm is not allowed, use pnpm instead", error=True, refused_by="hook")
    assert ways(refused, works("pnpm install")) == []
