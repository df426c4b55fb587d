import gzip
import json
import os
import zipfile

import pytest

from tests.transcripts.fuzzing import fuzz
from tests.transcripts.records import lines, said, user, write
from tests.transcripts.samples import PLAIN, SAMPLES
from tracker.transcripts import UnreadableTranscript, limits, read


def between_two_messages(path, line):
    path.write_bytes(lines([user("one")]).encode() + line + b"\n" + lines([user("two")]).encode())
    return read(path)


@pytest.mark.parametrize(
    "line", [b'{"type": "user", "mess', b"\xff\0\1", b"[1]", b'{"a":' * 50_000, b'{"type":"user","message":7}']
)
def test_a_damaged_line_is_counted_and_skipped(path, line):
    reading = between_two_messages(path, line)
    assert (said(reading), reading.bad_lines, reading.transcripts[0].messages[1].line) == (["one", "two"], 1, 3)


def test_a_damaged_first_line_does_not_hide_the_format(path):
    path.write_text('ontent": "x"}}\n' + lines([user("one")]))
    assert (said(path), read(path).bad_lines) == (["one"], 1)


def test_a_line_over_the_limit_is_skipped_by_name(path, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 2 * limits.MB)
    reading = between_two_messages(path, json.dumps(user("x" * 5 * limits.MB)).encode())
    assert (said(reading), reading.warnings) == (["one", "two"], ["skipped line 2, which is over the limit of 2 MB"])


def test_a_line_of_countless_values_is_skipped_but_commas_in_text_are_not_values(path):
    assert "1,000,000 JSON values" in between_two_messages(path, b'{"cwd":[' + b"[]," * 10**6 + b"0]}").warnings[0]
    assert len(said(write(path, user("a," * 1_100_000)))) == 1


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("FILE_BYTES", SAMPLES["codex"].encode()),
        ("UNPACKED_BYTES", gzip.compress(SAMPLES["codex"].encode())),
        ("DOCUMENT_BYTES", SAMPLES["chatgpt"].encode()),
        ("DOCUMENT_BYTES", SAMPLES["text"].encode()),
        ("JSON_VALUES", SAMPLES["chatgpt"].encode()),
        ("FILE_LINES", SAMPLES["codex"].encode()),
        ("NESTING", SAMPLES["chatgpt"].encode()),
        ("TEXT_LINES", SAMPLES["text"].encode()),
        ("DAMAGED_LINES", SAMPLES["codex"].encode() + b"x\n" * 3),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_past_a_limit_the_refusal_names_it(path, monkeypatch, limit, content):
    monkeypatch.setattr(limits, limit, 2)
    path.write_bytes(content)
    with pytest.raises(UnreadableTranscript, match="limit of"):
        read(path)


def test_an_archive_is_refused_before_it_is_unpacked(path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("conversations.json", " " * 2 * limits.MB)
    with pytest.raises(UnreadableTranscript, match="limit of 1 MB"):
        read(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04 cut", "damaged archive"),
        (b"\x28\xb5\x2f\xfd\xff\xff\xff\xff\xff", "damaged Zstandard"),
        (b"SQLite format 3\0 cut" * 9, "database"),
        (json.dumps({"messages": PLAIN}, indent=1).encode()[:-9], "not valid JSON"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(UnreadableTranscript, match=cause):
        read(path)


def test_a_missing_file_and_a_pipe_are_refused_at_once(path):
    with pytest.raises(UnreadableTranscript, match="No such file"):
        read(path)
    os.mkfifo(path)
    with pytest.raises(UnreadableTranscript, match="not a regular file"):
        read(path)


def test_damaged_samples_are_read_or_refused_and_never_crash(path):
    assert fuzz(path, 300) > 100
