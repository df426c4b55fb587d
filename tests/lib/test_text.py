import pytest

from tracker.lib.errors import BadInput
from tracker.lib.text import decode
from tracker.lib.typed import typed_day, typed_path
from tracker.skillfiles.editing.document import Document

SAVED = [
    ("cp1251", "---\nname: deps\ndescription: Установка зависимостей\n---\n# Её правила\n\nВсегда используйте pnpm.\n"),
    ("cp1251", "Привет"),
    ("koi8_r", "# Правила\n- Всегда используйте pnpm, а не npm.\n"),
    ("cp1250", "# Zasady\nZawsze używaj pnpm, żeby zainstalować zależności. Błąd będzie później.\n"),
    ("cp1253", "# Κανόνες\nΧρησιμοποιείτε πάντα το pnpm.\n"),
    ("cp932", "# ルール\n常にpnpmを使用してください。\n"),
    ("gb18030", "# 规则\n总是使用 pnpm 安装依赖，不要使用 npm。\n"),
    *(("cp1252", text) for text in ("café", "ü", "añade la función", "não é", "è così", "blåbær", "“Don’t” – £5")),
]


@pytest.mark.parametrize(("encoding", "text"), SAVED)
def test_a_code_page_is_read_and_written_back(encoding, text):
    raw = text.encode(encoding)
    assert decode(raw) == text
    assert Document.from_bytes(raw).splice(len(text), len(text), text).to_bytes() == raw * 2


def test_utf8_that_was_cut_short_is_still_utf8():
    assert decode("Всегда pnpm, да".encode()[:-1]) == "Всегда pnpm, д\ufffd"


@pytest.mark.parametrize("text", ["2026-03-04", "2026/3/4", " 2026-03-04T09:00 ", "20260304"])
def test_a_typed_day(text):
    assert str(typed_day(text)) == "2026-03-04"


@pytest.mark.parametrize(("parse", "text"), [(typed_day, "03/04/2026"), (typed_path, "~nobody9/x")])
def test_what_cannot_be_meant_is_named(parse, text):
    with pytest.raises(BadInput, match=text):
        parse(text)
