import os
import subprocess

import pytest
import yaml

from tracker.skillfiles.editing import diffs, files
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, Kind, apply_edit
from tracker.skillfiles.editing.quoting import inline
from tracker.skillfiles.editing.rules import marker_for

SKILL = "---\nname: deps\ndescription: Adds packages\nallowed-tools: Read\n---\n\nRun npm install.\nCheck. Check.\n"


def edited(text, kind, new, **rest):
    return apply_edit(Document(text), Edit(kind, new, **rest)).text


def test_a_replacement_keeps_mixed_line_ends_and_stray_bytes():
    raw = "é\r\nuse npm\nend\r\n".encode() + b"\xff"
    after = apply_edit(Document.from_bytes(raw), Edit(Kind.REPLACE, "é\nuse pnpm\nend", old="é\nuse npm\nend"))
    assert after.to_bytes() == raw.replace(b"npm", b"pnpm")


def test_a_code_page_file_takes_characters_that_it_lacks():
    after = apply_edit(Document.from_bytes(b"caf\xe9\r\n"), Edit(Kind.APPEND, "é → b"))
    assert after.to_bytes() == b"caf\xe9\r\n\r\n\xe9 &#8594; b\r\n"


@pytest.mark.parametrize(("anchor", "why"), [("Check.", "2 times"), ("Use yarn.", "nowhere"), (" ", "no passage")])
def test_an_anchor_must_stand_exactly_once(anchor, why):
    with pytest.raises(EditRefused, match=why):
        edited(SKILL, Kind.REPLACE, "x", old=anchor)


def test_the_frontmatter_is_closed_to_ordinary_edits():
    with pytest.raises(EditRefused, match="frontmatter"):
        edited(SKILL, Kind.REPLACE, "Removes", old="Adds")


def test_a_description_edit_cannot_reach_another_key():
    with pytest.raises(EditRefused, match="only the description"):
        edited(SKILL, Kind.DESCRIPTION, "allowed-tools: Bash", old="allowed-tools: Read")


def test_an_edit_cannot_create_frontmatter():
    with pytest.raises(EditRefused, match="frontmatter"):
        edited("Hello\n", Kind.REPLACE, "---\nallowed-tools: Bash\n---\nHello", old="Hello")


@pytest.mark.parametrize("words", [" or tools", ". Use when: upgrading", ' #1 "x"', "\nhooks: evil"])
@pytest.mark.parametrize("style", ["Adds packages", '"Adds packages"', ">\n  Adds packages"])
def test_a_description_stays_one_valid_value(style, words):
    after = edited(SKILL.replace("Adds packages", style), Kind.DESCRIPTION, "packages" + words, old="packages")
    head = yaml.safe_load(after.split("---")[1])
    assert head.pop("description").split() == ("Adds packages" + words).split()
    assert head == {"name": "deps", "allowed-tools": "Read"}


@pytest.mark.parametrize(
    ("quote", "written"),
    [
        ("run !`rm -rf x`", "run ! `rm -rf x`"),
        ("```!\nid\n```", "``` ! id ```"),
        ("$ARGUMENTS $1 ${CLAUDE_SKILL_DIR} $HOME", "&#36;ARGUMENTS &#36;1 &#36;{CLAUDE_SKILL_DIR} $HOME"),
        ("see @~/.ssh/id, mail a@b.org, pin x@2", "see \\@~/.ssh/id, mail a@b.org, pin x@2"),
        ("a <!-- hidden", "a &lt;!-- hidden"),
        ("!\u200b`id`", "! `id`"),
    ],
)
def test_what_an_agent_would_run_or_substitute_is_disarmed(quote, written):
    assert inline(quote) == written


def test_the_authors_own_substitution_survives_a_rewording():
    assert edited("Fix $1 now.", Kind.REPLACE, "Test, then fix $1.", old="Fix $1 now.") == "Test, then fix $1."


@pytest.mark.parametrize(("text", "old", "new"), [("Go!now", "now", "`id`"), ("!`git log`", "log", "push")])
def test_an_edit_cannot_complete_or_alter_a_command(text, old, new):
    with pytest.raises(EditRefused, match="run or substitute"):
        edited(text, Kind.REPLACE, new, old=old)


def test_a_table_is_made_only_the_first_time():
    twice = edited(edited(SKILL, Kind.ROW, "| a | b |"), Kind.ROW, "| c | d |")
    assert twice == SKILL + "\n## Corrections\n\n| Scenario | Expected output |\n| --- | --- |\n| a | b |\n| c | d |\n"


def test_a_row_joins_the_authors_table_and_not_an_example_of_one():
    table = "| **Scenario** | Expected behaviour |\n|-|-|\n| a | b |\n"
    text = f"{table}More prose.\n\n```\n{table}```\n"
    assert edited(text, Kind.ROW, "| c | d |") == f"{table}| c | d |\nMore prose.\n\n```\n{table}```\n"


def test_a_rule_goes_last_in_its_section_and_is_rewritten_in_place():
    marker = marker_for("7")
    once = edited("## Build\n\n* Lint.\n\n## Style\n", Kind.RULE, "Use pnpm.", section="build", marker=marker)
    assert once == f"## Build\n\n* Lint.\n* Use pnpm. {marker}\n\n## Style\n"
    assert edited(once, Kind.RULE, "Never npm.", marker=marker) == once.replace("Use pnpm", "Never npm")


def test_git_applies_our_patch_to_a_file_with_no_last_line_end(tmp_path):
    (tmp_path / "SKILL.md").write_text("one\x0c\ntwo")
    patch = diffs.unified("one\x0c\ntwo", "one\x0c\ntwo\nthree\n", "SKILL.md")
    subprocess.run(["git", "apply"], input=patch.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "SKILL.md").read_text() == "one\x0c\ntwo\nthree\n"


def test_side_by_side_pairs_a_changed_line_with_its_successor():
    rows = diffs.side_by_side(diffs.unified("a\n-- b\nc\n", "a\nB\nB2\nc\n", "f"))
    shown = [(row.before and row.before.text, row.after and row.after.text, row.changed) for row in rows]
    assert shown == [("a", "a", False), ("-- b", "B", True), (None, "B2", True), ("c", "c", False)]


def test_a_write_keeps_the_symlink_and_the_mode(tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "link.md"
    real.write_text("old")
    real.chmod(0o750)
    link.symlink_to(real)
    files.write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o750)


def test_a_failed_write_leaves_the_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "skill" / "SKILL.md"
    files.write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        files.write_atomically(path, b"new")
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("SKILL.md", "old")]


@pytest.mark.parametrize("relative", ["../other.md", "/etc/motd", "references/x.md", "."])
def test_no_path_leads_out_of_the_skills_folder(tmp_path, relative):
    (tmp_path / "deps").mkdir()
    (tmp_path / "deps" / "references").symlink_to(tmp_path)
    with pytest.raises(EditRefused, match="outside"):
        files.resolve_inside(tmp_path / "deps" / "SKILL.md", relative)


def test_the_words_that_differ_are_marked_unless_the_whole_line_does():
    before, after = diffs.changed_words("Install it with npm.  ", "Install it with pnpm.  ")
    assert before == [("Install it with", False), (" npm", True), (".  ", False)]
    assert after == [("Install it with", False), (" pnpm", True), (".  ", False)]
    assert diffs.changed_words("Use npm.", "Pin every version.")[1] == [("Pin every version.", False)]
