from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audit.ledgers.reading.files import read_file
from audit.ledgers.reading.splitting import Splitter
from tests.audit.ledgers.files import LOG


def split(text, may_be_one=False):
    return Splitter(text).entries(may_be_one=may_be_one)


SHAPES = {
    "dated headings": ("# Log\n## 2026-01-02: Pin Node\nIt drifted.\n## 2026-01-03 -- Lock it\nx", "Pin Node|Lock it"),
    "groups": ("# L\n## Build\n### Pin Node\nx\n### Lock it\ny\n## Clocks\nUse UTC.", "Pin Node|Lock it|Clocks"),
    "bullets alone": ("- Pin Node\n- Lock it\n  - even in CI\n", "Pin Node|Lock it"),
    "bullets under topics": ("# L\n## Build\n- Pin Node\n- Lock it\n## Time\n* Use UTC", "Pin Node|Lock it|Use UTC"),
    "bullets before headings": ("# L\n## Gotchas\n- Pin Node\n### Lock it\nx", "Pin Node|Lock it"),
    "bold leads": (
        "# L\n## Trays\nIntro.\n- **Pin the Node version.** x\n- **Lock every single package.** y",
        "Pin the Node version.|Lock every single package.",
    ),
    "labelled bullets": ("# L\n## Pin Node\n- **Problem**: drift\n- **Fix**: .nvmrc\n", "Pin Node"),
    "labels in any language": (
        "# L\n## Eins\n- Fehlerbild: a\n- Abhilfe: b\n## Zwei\n- Fehlerbild: c\n- Abhilfe: d",
        "Eins|Zwei",
    ),
    "parts": ("# L\n## Outage\n### What broke\nx\n### Root cause\ny\n### Who helped\nz", "Outage"),
    "parts in any language": ("# L\n## Yksi\n### Vika\na\n### Syy\nb\n## Kaksi\n### Vika\nc\n### Syy\nd", "Yksi|Kaksi"),
    "fences": ("# L\n## Pin Node\n```sh\n# 1. not a heading\n## nor this\n```\n~~~\n## nor this\n~~~", "Pin Node"),
    "a day of bullets": ("# L\n## 2026-01-02\n- Pin Node\n- Lock it", "Pin Node|Lock it"),
    "a journal": (
        "# L\n## 2026-01-02\n### Wins\n- Pin Node\n- Lock it\n### Gotchas\n- a\n## 2026-01-03\n### Wins\n- b",
        "Pin Node|Lock it|a|b",
    ),
    "a retrospective": (
        "# L\n## 2026-01-02 Sprint 4\n**What shipped:**\n- Carts\n\n**What went well:**\n- Pin Node\n\n"
        "**What went wrong**\n- a\n- b",
        "Pin Node|a|b",
    ),
    "one incident in lists": (
        "# L\n## 2026-01-02 The cache leaked\n**What went wrong:**\n- a\n- b\n\n**Lessons:**\n- c",
        "The cache leaked",
    ),
    "topics as bullets": (
        "# L\n- Docker\n  - Pin the base image\n    - by digest\n  - Copy the lock first\n"
        "- **SQL**:\n  - Set a query timeout",
        "Pin the base image|Copy the lock first|Set a query timeout",
    ),
    "short bullets with fields": (
        "# L\n- Pin Node\n  - Why: it drifted in CI\n- Lock it\n  - Why: it drifted there too",
        "Pin Node|Lock it",
    ),
    "a day of fields": ("# L\n## 2026-01-02\n**Mistake:** It drifted.\n\n**Rule:** Pin Node.", "Pin Node."),
    "repeating fields": (
        "# Lessons\n- Mistake: a\n- Rule: Pin Node\n- Mistake: b\n- Rule: Lock it",
        "Pin Node|Lock it",
    ),
    "dated lines": ("# L\n\n2026-01-02 | Pin Node\n2026-01-03 | Lock it", "Pin Node|Lock it"),
    "a table": ("# Lessons\n| # | Lesson |\n|---|---|\n| 1 | Pin Node |\n| 2 | Lock it |", "Pin Node|Lock it"),
    "background": (
        "# ABOUTME: notes\n# Shop\n## Project Overview\nA shop.\n## Lessons Learned\n### Pin Node\nx",
        "Pin Node",
    ),
    "a template": ("# L\n## Entry format\n### YYYY-MM-DD - Title\nx\n## Lessons\n(none yet)", ""),
    "entries after the template": ("# L\n## Format\n### YYYY-MM-DD x\ny\n### 2026-01-02 Pin Node\nx", "Pin Node"),
    "a header alone": ("# Learnings\n\nWhat we found out.\n\n**Categories**: a | b\n\n---\n", ""),
    "a log": (LOG, "Keep release notes under one screen.|The bundler ran out of memory."),
}


@pytest.mark.parametrize("text, titles", SHAPES.values(), ids=SHAPES)
def test_a_file_is_split_by_its_structure(text, titles):
    assert "|".join(entry.title for entry in split(text)) == titles


@pytest.mark.parametrize(
    "heading",
    [
        "2026-03-14: Pin Node",
        "2026-03-14/15 (late) · Pin Node",
        "[2026/3/14] Pin Node",
        "Pin Node (2026.03.14)",
        "March 14th, 2026 — Pin Node",
        "14 Mar 2026 | Pin Node",
        "14. März 2026: Pin Node",
        "14.03.2026 - Pin Node",
        "03/14/2026 - Pin Node",
        "2026年3月14日 Pin Node",
        "2026-03-14T09:00:00+10:00 - Pin Node",
    ],
)
def test_a_date_is_read_in_any_spelling(heading):
    [entry] = split(f"# Lessons\n## {heading}\nIt drifted.")
    assert (entry.date, entry.title) == (date(2026, 3, 14), "Pin Node")


def test_day_and_month_are_told_apart_by_the_other_dates_or_not_at_all(tmp_path):
    assert split("# L\n## 03/04/2026 One\nx\n## 25/04/2026 Two\nx")[0].date == date(2026, 4, 3)
    (tmp_path / "LESSONS.md").write_text("# L\n## 03/04/2026 One\nx")
    reading = read_file(tmp_path / "LESSONS.md")
    assert reading.entries[0].date is None and "03/04/2026" in reading.warnings[0]


def test_a_postmortem_in_a_file_of_its_own_is_one_entry():
    [entry] = split("# 2026-01-02 The cache lied\n## Timeline\nx\n## Who saw it\ny", may_be_one=True)
    assert entry.title == "The cache lied" and "Who saw it" in entry.body


PIECES = ["# L", "## Lessons", "### 2026-13-45", "## [LRN-1]", "- ", "- **a b c d**", "**Fix**: x", "```", "---", ""]


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*PIECES, "| a |", "|---|", "2026-01-02"]) | st.text(max_size=8)), st.booleans())
def test_any_text_gives_entries_with_titles(lines, may_be_one):
    assert all(entry.title for entry in split("\n".join(lines), may_be_one))


def test_a_lone_carriage_return_moves_no_line():
    entries = split("# L\rIntro\n## 2026-01-02 Pin Node\nIt drifted.\n## 2026-01-03 Lock it\nIt moved.")
    assert [(entry.title, entry.body) for entry in entries] == [("Pin Node", "It drifted."), ("Lock it", "It moved.")]


@pytest.mark.parametrize(("code", "title"), [("npm ci\n```", "npm ci"), ("# pin it", "``` # pin it")])
def test_a_lesson_that_is_only_code_takes_its_title_from_it(code, title):
    assert [entry.title for entry in split(f"# L\n## Lessons\n```\n{code}")] == [title]


def test_pasted_spaces_and_colour_codes_do_not_hide_a_heading(tmp_path):
    (tmp_path / "LESSONS.md").write_text("# L\n\x1b[32m##\xa02026-03-14\xa0-- Pin Node\x1b[0m\nx", encoding="utf-8")
    [entry] = read_file(tmp_path / "LESSONS.md").entries
    assert (entry.date, entry.title) == (date(2026, 3, 14), "Pin Node")
