from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracker.lib.errors import BadInput
from tracker.lib.text import decode
from tracker.lib.typed import typed_day, typed_path
from tracker.skillfiles.editing.document import Document, EditRefused

SAVED = [
    ("cp1251", "---\nname: deps\ndescription: Установка зависимостей\n---\n# Её правила\n\nВсегда используйте pnpm.\n"),
    ("cp1251", "Всегда используйте pnpm."),
    ("koi8_r", "# Правила\n- Всегда используйте pnpm, а не npm.\n"),
    (
        "cp1250",
        "# Zasady\nZawsze używaj pnpm, żeby zainstalować zależności. Błąd będzie później.\n"
        "Nie zmieniaj żadnych plików, które są już w użyciu.\n",
    ),
    ("cp1253", "# Κανόνες\nΧρησιμοποιείτε πάντα το pnpm.\n"),
    ("cp932", "# ルール\n常にpnpmを使用してください。\n"),
    ("gb18030", "# 规则\n总是使用 pnpm 安装依赖，不要使用 npm。\n"),
    ("cp1251", "Install the packages, then run the tests before you commit.\n" * 8 + "Всегда используйте pnpm.\n" * 6),
    ("cp949", "항상 pnpm을 사용하세요.\n"),
    ("cp950", "請一律使用 pnpm 安裝套件。\n"),
    ("cp1255", "השתמש תמיד במנהל החבילות של הפרויקט.\nהרץ את הבדיקות לפני כל שמירה.\n"),
    ("cp1254", "Bağımlılıkları her zaman pnpm ile yükleyin.\nDeğişiklikleri göndermeden önce testleri çalıştırın.\n"),
    *(
        ("cp1252", text)
        for text in ("café", "ü", "añade la función", "não é", "è così", "£5 and 10°", "blåbær", "“Don’t” – £5")
    ),
]


@pytest.mark.parametrize(("encoding", "text"), SAVED)
def test_a_code_page_is_read_and_written_back(encoding, text):
    raw = text.encode(encoding)
    assert decode(raw) == text
    assert Document.from_bytes(raw).splice(len(text), len(text), text).to_bytes() == raw * 2


@pytest.mark.parametrize(
    ("encoding", "line"),
    [
        ("cp1251", "Привет"),
        ("cp1251", "Всегда используй pnpm."),
        ("cp1250", "Zawsze używaj pnpm, proszę sprawdzić błędy."),
        ("cp1254", "Değişiklikleri lütfen önce test et."),
        ("gb18030", "提交之前必须运行测试"),
        ("cp1252", "Größe prüfen für Änderungen"),
    ],
)
def test_one_line_among_english_ones_tells_the_code_page(encoding, line):
    text = "Add each dependency with the package manager, and pin it.\n" * 40 + line + "\n"
    assert decode(text.encode(encoding)) == text


@given(st.binary(max_size=40))
def test_an_edit_keeps_every_other_byte_whatever_the_file_is_taken_for(raw):
    with suppress(EditRefused):
        document = Document.from_bytes(raw)
        assert document.splice(len(document.text), len(document.text), "Rule.").to_bytes().startswith(raw)


def test_utf8_that_was_cut_short_is_still_utf8():
    assert decode("Всегда pnpm, да".encode()[:-1]) == "Всегда pnpm, д\ufffd"


@pytest.mark.parametrize("text", ["2026-03-04", "2026/3/4", " 2026-03-04T09:00 ", "20260304"])
def test_a_typed_day(text):
    assert str(typed_day(text)) == "2026-03-04"


@pytest.mark.parametrize(("parse", "text"), [(typed_day, "03/04/2026"), (typed_path, "~nobody9/x")])
def test_what_cannot_be_meant_is_named(parse, text):
    with pytest.raises(BadInput, match=text):
        parse(text)
