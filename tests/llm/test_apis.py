import pytest

from tests.llm.mocks import Answer, MockServer
from tracker.llm import Request, model_from_spec, record
from tracker.llm.client import NoStore
from tracker.llm.schemas import BOOLEAN
from tracker.llm.types import BadReply, ModelDown, TimedOut, Usage

REQUEST = Request("check", "Be brief.", "All well?", record(ok=BOOLEAN))
OK = Answer('{"ok": true}')


@pytest.fixture
def server(monkeypatch):
    with MockServer(OK) as mock:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", mock.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "mock")
        monkeypatch.setenv("OPENAI_BASE_URL", f"{mock.url}/v1")
        yield mock


@pytest.fixture(params=["anthropic:big", "openai:llama3:8b"])
def spec(request):
    return request.param


def test_the_reply_and_its_usage_come_back(server, spec):
    counted = []
    store = NoStore()
    store.count = lambda task, usage, failed: counted.append(usage)

    assert model_from_spec(spec, store=store).ask(REQUEST) == {"ok": True}
    assert server.requests[0]["body"]["model"] == spec.partition(":")[2]
    assert counted == [Usage(100, 20)]


def test_the_schema_is_sent_for_the_server_to_enforce(server):
    model_from_spec("anthropic:big").ask(REQUEST)
    model_from_spec("openai:big").ask(REQUEST)
    anthropic, openai = (request["body"] for request in server.requests)
    assert anthropic["output_config"]["format"]["schema"] == REQUEST.schema
    assert openai["response_format"]["json_schema"] == {"name": "reply", "strict": True, "schema": REQUEST.schema}


@pytest.mark.parametrize("status", [429, 500, 529])
def test_a_passing_fault_is_retried(server, spec, status):
    server.answers = [Answer("later", status=status, headers={"retry-after": "0"}), OK]
    assert model_from_spec(spec).ask(REQUEST) == {"ok": True}
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (Answer('{"ok": true}', stop="length"), BadReply, "cut off"),
        (Answer("No.", stop="refusal"), BadReply, "refused"),
        (Answer("All is well."), BadReply, "prose"),
        (Answer("prompt is too long", status=400), BadReply, "too long"),
        (Answer("wrong key", status=401), ModelDown, "401: wrong key"),
        (Answer("insufficient_quota", status=429), ModelDown, "quota"),
        (
            Answer('{"error": {"message": "See your plan.", "code": "insufficient_quota"}}', status=429, raw=True),
            ModelDown,
            "quota",
        ),
        (Answer("<html>Sign in to the proxy</html>", raw=True), ModelDown, "did not answer like"),
    ],
)
def test_a_failure_is_named_and_not_retried(server, spec, answer, error, cause):
    server.answers = [answer]
    with pytest.raises(error, match=cause):
        model_from_spec(spec).ask(REQUEST)
    assert len(server.requests) == 1


def test_a_silent_server_times_out(server, spec):
    server.answers = [Answer(hang=True)]
    with pytest.raises(TimedOut):
        model_from_spec(spec, timeout=0.2).ask(REQUEST)


def test_a_stopped_server_is_down(server, spec):
    server.__exit__()
    with pytest.raises(ModelDown, match="cannot reach"):
        model_from_spec(spec).ask(REQUEST)


def test_a_missing_key_is_named(spec):
    with pytest.raises(ModelDown, match="_API_KEY"):
        model_from_spec(spec).ask(REQUEST)


def test_an_older_anthropic_model_answers_through_a_tool(server):
    server.answers = [Answer("output_config.format is not supported", status=400), Answer(OK.text, tool="reply")]
    assert model_from_spec("anthropic:old").ask(REQUEST) == {"ok": True}
    assert server.requests[1]["body"]["tools"][0]["input_schema"] == REQUEST.schema


def test_a_server_that_cannot_enforce_a_schema_is_shown_it(server):
    server.answers = [Answer("response_format is unavailable", status=400), OK]
    assert model_from_spec("openai:plain").ask(REQUEST) == {"ok": True}
    assert '"required": ["ok"]' in server.requests[1]["body"]["messages"][0]["content"]
