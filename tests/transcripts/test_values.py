import pytest

from tests.transcripts.records import TOKEN
from tracker.lib.redact import redact
from tracker.transcripts.values import both_ends_of, end_of, moment, skills_read_by, start_of

KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
SECRETS = [
    (TOKEN, TOKEN[4:]),
    ("password: hunter2hunter2", "hunter2hunter2"),
    ("postgres://app:hunter2hunter2@db/shop", "hunter2hunter2"),
    ("-----BEGIN " + "PRIVATE KEY-----" + f" {KEY_LINE}" * 8 + " -----END PRIVATE KEY-----", KEY_LINE),
]


@pytest.mark.parametrize("cut", [start_of, end_of, both_ends_of])
@pytest.mark.parametrize(("text", "secret"), SECRETS)
@pytest.mark.parametrize("filler", ["word ", "語"])
def test_no_cut_lets_a_piece_of_a_secret_escape_redaction(cut, text, secret, filler):
    whole = f"{filler * 30} {text} {filler * 30}"
    for limit in range(20, len(whole), 7):
        kept = cut(whole, limit)
        cleaned = redact(kept)
        assert len(kept) <= limit
        assert not any(secret[index : index + 6] in cleaned for index in range(len(secret) - 5))


@pytest.mark.parametrize("value", ["2026-03-02T12:00:00Z", "2026-03-02T13:00:00+01:00", 1772452800, 1772452800000])
def test_times_in_any_spelling(value):
    assert moment(value).isoformat() == "2026-03-02T12:00:00+00:00"


@pytest.mark.parametrize("value", ["soon", "0001-01-01T00:00:00+09:00", 1e300, None, True, []])
def test_a_senseless_time_is_no_time(value):
    assert moment(value) is None


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("sed -n '1,200p' ~/.codex/skills/menu/SKILL.md", ["menu"]),
        ("pwd && cat a/SKILL.md 'b/SKILL.md'", ["a", "b"]),
        ("git add skills/menu/SKILL.md", []),
        ("cat > skills/menu/SKILL.md", []),
    ],
)
def test_printing_a_skills_file_loads_it(command, names):
    assert [name for name, _ in skills_read_by(command)] == names
