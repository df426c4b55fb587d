import codecs
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.lib.text import decode
from tracker.skillfiles.parse import MAX_BYTES, UnreadableSkill, parse_skill, read_skill
from tracker.skillfiles.pointers import skills_called

CLEAN = "---\nname: café\ndescription: Brew it.\n---\n\n# Steps\nGrind.\n"


def parse(text):
    return parse_skill(text, fallback_name="folder")


def test_a_clean_file_gives_its_fields_and_where_the_body_starts():
    parsed = parse(CLEAN)
    assert (parsed.name, parsed.description, parsed.problems) == ("café", "Brew it.", ())
    assert CLEAN.split("\n")[parsed.body_start - 1 :] == parsed.body.split("\n")


@pytest.mark.parametrize(
    ("written", "meant", "is_valid"),
    [
        ('"Ship it: fast"', "Ship it: fast", True),
        ("'It''s fine'", "It's fine", True),
        (">-\n  Folded\n  lines", "Folded lines", True),
        ("|\n  Literal\n  lines", "Literal lines", True),
        ("\n  On the next\n  lines", "On the next lines", True),
        ("no", "no", True),
        ("整理发布说明", "整理发布说明", True),
        ("Use when: shipping", "Use when: shipping", False),
        ("`pnpm` only", "`pnpm` only", False),
        ('"Never closed', "Never closed", False),
        ('"Ship" means deploy', '"Ship" means deploy', False),
        ("*Always* test", "*Always* test", False),
        ("[draft]", "[draft]", False),
        ("First line\nand an unindented one", "First line and an unindented one", False),
    ],
)
def test_a_description_is_read_as_meant(written, meant, is_valid):
    parsed = parse(f"---\nname: x\ndescription: {written}\nmetadata:\n  version: 1.0\n---\nBody")
    assert (parsed.description, not parsed.problems) == (meant, is_valid)
    assert (parsed.frontmatter["metadata"], parsed.body) == ({"version": "1.0"}, "Body")


@pytest.mark.parametrize("preamble", ["\n\n", "<!--\nMIT licence\n-->\n\n"])
def test_frontmatter_is_found_after_a_preamble(preamble):
    parsed = parse(preamble + CLEAN)
    assert (parsed.name, parsed.body) == ("café", parse(CLEAN).body)
    assert parsed.problems == ("the frontmatter does not start on the first line",)


@pytest.mark.parametrize("text", ["", "# Title\n\n---\nname: not-this\n---\n", "---\nJust prose.\n---\nMore."])
def test_without_frontmatter_everything_is_body(text):
    parsed = parse(text)
    assert (parsed.name, parsed.description, parsed.body, parsed.body_start) == ("folder", "", text, 1)


def test_unclosed_frontmatter_ends_at_the_first_blank_line():
    parsed = parse("---\nname: x\n\n# Steps\n")
    assert (parsed.name, parsed.body.strip()) == ("x", "# Steps")


@pytest.mark.parametrize(
    "raw",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        *(CLEAN.encode(encoding) for encoding in ("utf-16", "utf-16-le", "utf-16-be", "cp1252")),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(tmp_path, raw):
    (tmp_path / "SKILL.md").write_bytes(raw)
    assert read_skill(tmp_path / "SKILL.md") == parse(CLEAN)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("fields", "problem"),
    [(BOMB, "alias"), ("a: " + "[" * 20_000 + "]" * 20_000, "nest"), ("a: b\n" * 20_000, "64,000 characters")],
    ids=["aliases", "nesting", "size"],
)
def test_hostile_yaml_is_named_and_the_name_is_still_read(fields, problem):
    parsed = parse(f"---\nname: x\n{fields}\n---\nBody")
    assert parsed.name == "x" and problem in parsed.problems[0]
    assert len(repr(parsed.frontmatter)) < 100_000


def test_a_yaml_tag_builds_no_object():
    assert parse("---\nrun: !!python/object/apply:os.getcwd []\n---\n").frontmatter == {"run": []}


def test_a_file_past_the_limit_is_refused_by_name(tmp_path):
    (tmp_path / "SKILL.md").write_bytes(b"x" * (MAX_BYTES + 1))
    with pytest.raises(UnreadableSkill, match="limit of 2 MB"):
        read_skill(tmp_path / "SKILL.md")


def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "SKILL.md")
    with pytest.raises(UnreadableSkill, match="not a regular file"):
        read_skill(tmp_path / "SKILL.md")


PIECES = [
    "---\n",
    "name:",
    "description: ",
    "\n",
    "  ",
    "- ",
    "? ",
    "<!--",
    "-->",
    '"\\ud800"',
    '"\\0"',
    *"\"'[]{}&*!|>:#%\t",
]
YAML_SOUP = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join)


@settings(max_examples=300)
@given(YAML_SOUP.map("---\nname: {}\n---\nBody".format) | YAML_SOUP | st.binary().map(decode))
def test_any_text_gives_a_storable_name_and_keeps_its_end(text):
    parsed = parse(text)
    assert parsed.name and "\0" not in parsed.name + parsed.description
    assert (parsed.name + parsed.description).encode()
    assert decode(codecs.BOM_UTF8 + text.encode()).endswith(parsed.body)


@pytest.mark.parametrize(
    ("body", "called"),
    [
        ("Invoke the kit:release skill and follow it exactly as presented to you", ["kit:release"]),
        ("# Ship\n\nUse the `deploy` skill with these arguments: $ARGUMENTS", ["deploy"]),
        ('Run skill "deploy".', ["deploy"]),
        ("/deploy $ARGUMENTS", ["deploy"]),
        ("Read .claude/skills/deploy/SKILL.md and follow it.", ["deploy"]),
        ("Use the deploy skill, but never on Fridays or without a green build.", []),
        ("Use the deploy skill and follow docs/release.md", []),
        ("Run the tests.", []),
    ],
)
def test_a_command_calls_a_skill_only_when_it_says_nothing_else(body, called):
    assert skills_called(body) == called
