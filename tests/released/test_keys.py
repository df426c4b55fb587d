"""Keys are stored, so a function that gave another value would silently stop matching people's rows."""

import hashlib
from datetime import UTC, datetime

from tracker.capture import keys
from tracker.lib.text import fingerprint
from tracker.transcripts.types import HumanMessage
from tracker.wording.keys import literal_key, rule_key
from tracker.wording.weights import SHIPPED

AT = datetime(2026, 3, 1, 9, 30, tzinfo=UTC)


def said(**fields):
    return HumanMessage(3, "typed", "use  pnpm", prev_user="add it", prev_assistant="Done.", **fields)


def test_stored_keys_keep_their_values():
    assert fingerprint("a", 1, None) == "4d4c921084b03999dc84498d0cde9be4c8194a89"
    assert fingerprint("Größe ☺ \ud800") == "82a8d8f3b8d6e2e768734e9614f045a374e08379"
    assert keys.conversation_key("claude-code", "abc") == "db59d29c552930c264811859775526f5dc153453"
    assert keys.occasion_key("#007") == "9a15f1fff0d5220aec972114d32fb9f7ae950777"
    assert keys.message_key(said(native_id="m1"), "c") == "de88ab48d28110ff5af5752b2716748f1d86d5cd"
    assert keys.message_key(said(at=AT), "c") == "dea3ce4caae390ef74b79680965d93611adcfa67"
    assert keys.message_key(said(), "c") == "a057ae78fb51dd44ceb637256171f24962f30a94"
    assert keys.echo_key(said()) == "f3f3c36c3bcc761c76ee94c9fb50eb6fd81c8762"
    assert rule_key("No, please don't use `npm` -D again!") == "e49ba2e4a6056276bf23499855c7d360a3e878ea"
    assert rule_key("Пожалуйста, всегда пиши ＴＥＳＴ") == "2fddd1832638e33597f907b5c77e9a1261ae1d54"
    assert rule_key("请使用 pnpm 安装") == "53853c08f39370bdb216ee10f6ea543ea00110bf"
    assert rule_key("use ' not `_` in v1.2, as I said") == "0bc7f93ac06b298c99e22ca6c3f534e246810929"
    assert literal_key("no entries go first") == "ff84e56e9bde4117d359188f795d822c94cc3091"


def test_the_shipped_encoder_is_the_one_that_was_measured():
    digest = hashlib.sha256((SHIPPED / "encoder.onnx").read_bytes()).hexdigest()
    assert digest == "8af65fae7a75f57af8cd370c0d20647758e9f27854826c4f724c0fc6facf5c0f"
