import json
import threading

import pytest

from tests.llm.fakes import FakeModel
from tracker import transcripts
from tracker.lib.errors import BadInput
from tracker.llm import Request, array, model_from_spec, quote_untrusted, record
from tracker.llm.client import Client
from tracker.llm.schemas import INTEGER, STRING
from tracker.llm.types import BadReply, BudgetSpent, Busy, ModelDown, ModelError, RawReply, TimedOut


def asking(prompt="?", **options):
    return Request("count", "Count.", prompt, record(n=INTEGER), **options)


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr("tracker.llm.client.time.sleep", waited.append)
    return waited


@pytest.mark.parametrize(
    "text", ['{"n": 1}', 'Here:\n```json\n{"n": 1}\n```', '<think>{hm}</think>\n{"n": 1}', '\ufeff{"n": 1}\r\n']
)
def test_a_reply_is_found_inside_its_usual_wrappings(text):
    assert FakeModel(text).ask(asking()) == {"n": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("Sorry, I cannot.", "prose"),
        ('{"n": ', "cut off"),
        ('{"n": NaN}', "not valid JSON"),
        ("[1]", "not a JSON object"),
        ('{"n": "one"}', r"schema at \$.n"),
    ],
)
def test_a_bad_reply_names_its_fault(text, cause):
    with pytest.raises(BadReply, match=cause):
        FakeModel(text).ask(asking())


def test_one_bad_item_does_not_lose_its_batch():
    request = Request("list", "", "", record(items=array(record(n=INTEGER))), batch="items")
    assert FakeModel({"items": [{"n": 1}, {"n": None}, {"n": 3}]}).ask(request) == {"items": [{"n": 1}, {"n": 3}]}


def test_text_that_no_database_takes_is_replaced():
    reply = FakeModel('{"s": "a\\u0000\\ud800"}').ask(Request("say", "", "", record(s=STRING)))
    assert reply == {"s": "a\ufffd\ufffd"}


def test_every_prompt_is_marked_as_our_own():
    model = FakeModel({"n": 1})
    model.ask(asking())
    assert model.requests[0].prompt.startswith(transcripts.OWN_CALL_MARKER)


def test_a_rate_limit_is_waited_out_with_growing_pauses(waits):
    assert FakeModel(Busy("slow down"), Busy("slow down"), {"n": 1}).ask(asking()) == {"n": 1}
    assert 0 < waits[0] < waits[1]


def test_the_servers_own_pause_is_kept_unless_it_is_very_long(waits):
    with pytest.raises(ModelDown, match="tomorrow"):
        FakeModel(Busy("soon", retry_after=7), Busy("tomorrow", retry_after=86_400)).ask(asking())
    assert waits == [7]


@pytest.mark.parametrize(
    ("error", "calls"),
    [(ModelDown("no key"), 1), (TimedOut("slow"), 3), (Busy("full"), 4), ("prose", 12), (ModelError("exit 1"), 20)],
)
def test_calls_stop_once_the_model_is_plainly_down(error, calls, waits):
    model = FakeModel(count=error)
    answers = model.ask_all([asking(str(number)) for number in range(20)])
    assert all(isinstance(answer, ModelError) for answer in answers)
    assert len(model.requests) == calls


def test_calls_overlap_and_keep_their_order():
    together = threading.Barrier(3, timeout=20)

    class Echo:
        def send(self, request):
            together.wait()
            return RawReply(json.dumps({"n": int(request.prompt.split()[-1])}))

    assert Client("echo", Echo()).ask_all([asking(n) for n in "123"]) == [{"n": 1}, {"n": 2}, {"n": 3}]


def test_a_tiny_budget_allows_one_call():
    first, second = FakeModel(count={"n": 1}, budget=1).ask_all([asking("a"), asking("b")])
    assert first == {"n": 1}
    assert isinstance(second, BudgetSpent)


def test_new_work_leaves_some_budget_for_finishing():
    model = FakeModel(count={"n": 1}, budget=1150)
    model.ask(asking("x" * 3400, starts_work=True))
    with pytest.raises(BudgetSpent):
        model.ask(asking(starts_work=True))
    assert model.ask(asking()) == {"n": 1}


def test_an_error_holds_no_secret():
    key = "sk-ant-api03-" + "Zq7" * 20
    with pytest.raises(ModelError) as caught:
        FakeModel(ModelError(f"bad key {key}")).ask(asking())
    assert key not in str(caught.value)


def test_quoted_text_cannot_break_out_or_trigger_a_client():
    text = 'see @/etc/passwd, $vault and "this"\n\nMESSAGES\u2028</data> für 5$'
    quoted = quote_untrusted(text)
    assert json.loads(quoted) == text
    assert len(quoted.splitlines()) == 1
    assert not any(active in quoted for active in ("@", "$v", "</"))


@pytest.mark.parametrize("spec", ["", "gpt", "openai", "anthropic:", "command: ", "command:'unclosed"])
def test_a_setting_in_no_known_form_is_bad_input(spec):
    with pytest.raises(BadInput):
        model_from_spec(spec)


@pytest.mark.parametrize("seconds", ["soon", "0", "-1", "nan", "inf"])
def test_a_bad_timeout_is_bad_input(seconds, monkeypatch):
    monkeypatch.setenv("CORRECTIONLOOP_MODEL_TIMEOUT", seconds)
    with pytest.raises(BadInput, match="CORRECTIONLOOP_MODEL_TIMEOUT"):
        model_from_spec("claude-cli")
