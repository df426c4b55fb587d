"""Where in a file an addition lands, and edits of whole lines."""

import pytest

from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, Kind, apply_edit, apply_edits, lines_edit
from tracker.skillfiles.editing.rules import marker_for, without_markers
from tracker.skillfiles.editing.transplanting import transplant

BLOCK = "<!-- x:start -->\n{}\n<!-- x:end -->\n"
TABLE = "| Scenario | Expected output |\n| --- | --- |\n| a | b |"


def rule(text="New.", **fields):
    return Edit(Kind.RULE, text, marker=marker_for(text.strip(".")), **fields)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Learnings\n\n- Old.\n\n" + BLOCK.format("- Theirs."), "- Old.\n- New.\n\n<!-- x:start"),
        ("## Learnings\n" + BLOCK.format("## Theirs"), "## Learnings\n\n- New.\n\n<!-- x:start"),
        (BLOCK.format("## Learnings\n- Theirs."), "<!-- x:end -->\n\n## Learnings\n\n- New.\n"),
        ("## Learnings\n\n- Old.\n\n---\n\n## Next\n", "- Old.\n- New.\n\n---\n"),
        ("## Learnings\n\n- Old.\n\n* * *\n", "- Old.\n- New.\n\n* * *\n"),
    ],
)
def test_a_rule_stays_in_its_section_and_out_of_another_tools_block(before, after):
    assert after in without_markers(apply_edit(Document(before), rule()).text)


def test_a_row_does_not_join_another_tools_table():
    before = BLOCK.format(TABLE + "\n")
    assert apply_edit(Document(before), Edit(Kind.ROW, "| c | d |")).text.startswith(before)


@pytest.mark.parametrize("edit", [rule(above=6), Edit(Kind.ROW, "| New. | d |", above=6)])
def test_an_addition_goes_above_the_line_where_agents_stop_reading(edit):
    text = apply_edit(Document(f"# Title\n\n## Build\n\nLong.\n\n## Learnings\n\n{TABLE}\n"), edit).text
    assert text.index("# Title") < text.index("New.") < text.index("\n\n## Build")


def test_additions_made_together_give_the_same_file_and_each_its_own_line():
    edits = [rule("A."), Edit(Kind.ROW, "| c | d |"), rule("B."), Edit(Kind.ROW, "| e | f |")]
    one_by_one = start = Document("# Title\r\n")
    for edit in edits:
        one_by_one = apply_edit(one_by_one, edit)
    together, lines = apply_edits(start, edits)
    assert together.source == one_by_one.source
    assert all(edit.new in lines[edit][1][-1] for edit in edits)


@pytest.mark.parametrize("dropped", [0, 1, None])
def test_equal_lines_are_told_apart_whichever_edits_are_made(dropped):
    text = "a\n\nsame\n\nb\n\nsame\n\nc\n\nsame\n"
    edits = [lines_edit(text, line, line, "") for number, line in enumerate((3, 11)) if number != dropped]
    expected = {0: "a same b same c", 1: "a b same c same", None: "a b same c"}[dropped]
    assert apply_edits(Document(text), edits)[0].text == expected.replace(" ", "\n\n") + "\n"


def test_a_change_is_made_again_in_another_version_unless_its_own_lines_differ():
    before, after = Document("a\nmine\nb\n"), Document("a\nmine\nB\nc\n")
    assert transplant(before, after, Document("a\r\nb\r\n")).source == "a\r\nB\r\nc\r\n"
    with pytest.raises(EditRefused, match="not the same"):
        transplant(before, after, Document("a\nother\n"))
