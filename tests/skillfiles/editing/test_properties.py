from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.skillfiles.editing.strategies import only_inserted, quotes, skill_files
from tracker.skillfiles.editing.diffs import side_by_side, unified
from tracker.skillfiles.editing.document import Document, EditRefused
from tracker.skillfiles.editing.edits import Edit, Kind, apply_edit
from tracker.skillfiles.editing.outline import body_start
from tracker.skillfiles.editing.quoting import active_parts, inline, neutralise
from tracker.skillfiles.editing.rules import marker_for
from tracker.skillfiles.editing.tables import format_row, split_row

brief = settings(max_examples=60)


@brief
@given(st.binary(max_size=80) | skill_files())
def test_a_file_gives_its_bytes_back_or_is_refused(raw):
    try:
        document = Document.from_bytes(raw)
    except EditRefused as refusal:
        assert "damaged utf-" in str(refusal)
    else:
        assert document.to_bytes() == raw


@brief
@given(skill_files(), quotes, quotes)
def test_a_row_only_inserts_bytes_and_lands_in_a_table(raw, scenario, expected):
    before = Document.from_bytes(raw)
    after = apply_edit(before, Edit(Kind.ROW, format_row(["NEEDLE " + scenario, expected])))

    assert only_inserted(raw, after.to_bytes())
    assert active_parts(after.text) == active_parts(before.text)
    assert "<td>NEEDLE say" in MarkdownIt("commonmark").enable("table").render(after.text[body_start(after.text) :])


@brief
@given(skill_files(), quotes)
def test_a_rule_only_inserts_bytes_and_is_one_marked_line(raw, rule):
    after = apply_edit(Document.from_bytes(raw), Edit(Kind.RULE, rule, marker=marker_for("7")))

    assert only_inserted(raw, after.to_bytes())
    [line] = [line for line in after.text.split("\n") if marker_for("7") in line]
    assert line.startswith("- say")


@brief
@given(quotes)
def test_quoted_text_is_inert_and_stays_as_it_is_when_quoted_again(quote):
    assert not active_parts(neutralise(quote))
    assert not active_parts(inline(quote))
    assert inline(inline(quote)) == inline(quote)
    row = format_row([quote, quote])
    assert len(split_row(row)) == 2
    assert format_row(split_row(row)) == row


few_lines = st.lists(st.sampled_from(["a\n", "b\n", "\n"]), max_size=20)


@brief
@given(few_lines, few_lines)
def test_a_patch_numbers_its_lines_as_the_files_do_and_holds_every_change(old, new):
    rows = side_by_side(unified("".join(old), "".join(new), "f"))
    for lines, side in ((old, [row.before for row in rows]), (new, [row.after for row in rows])):
        assert all(lines[line.number - 1] == line.text + "\n" for line in side if line)
    gone, come = (
        {getattr(r, side).number for r in rows if r.changed and getattr(r, side)} for side in ("before", "after")
    )
    assert [line for n, line in enumerate(old, 1) if n not in gone] == [
        line for n, line in enumerate(new, 1) if n not in come
    ]
