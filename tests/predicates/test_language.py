import pytest

from tests.actions.building import Write, actions
from tracker.predicates import BadPredicate, evaluate, load, loads, parse, sentence
from tracker.predicates.globs import PathGlob

YAML = "when:\n  run: git commit\nbroken_if:\n  branch: [main, mästare]\n"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("wen: {run: x}", "wen"),
        ("run: x", "run"),
        ("when: {rn: x}", "when.rn"),
        ("when: {run: []}", "when.run"),
        ("when: {run: 'a && b'}", "when.run"),
        ("when: {run: --force}", "when.run"),
        ("when: {not: {text: '(a'}}", "when.not.text"),
        ("when: {said: '(?<=a)b'}", "when.said"),
        ("when: {lines_over: many}", "when.lines_over"),
        ("when: {end: 'yes please'}", "when.end"),
        ("when: {judge: It is rude}", "when.judge"),
        ("when: {run: x, write: y}", "when.write"),
        ("when: {run: x}\nunless_earlier: [{run: y}, {}]", "unless_earlier[1]"),
        ("when: {write: '{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}'}", "when.write"),
        ("when: {run: x, run: y}", "run"),
        ('{"when": {"run": "x"}, "when": {"run": "y"}}', "when"),
        ("since: {run: x}", "when"),
        ("when: &a {not: *a}", "when" + ".not" * 7),
    ],
)
def test_a_bad_predicate_is_refused_with_its_key(text, key):
    with pytest.raises(BadPredicate) as refusal:
        loads(text)
    assert (refusal.value.key, str(refusal.value).startswith(key)) == (key, True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "mapping"), ("when: {write: *.md}", "single quotes"), ("when: [", "line 1"), ("[" * 5000, "neither")],
)
def test_text_that_is_no_predicate_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadPredicate, match=cause):
        loads(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "p").write_bytes(YAML.replace("\n", "\r\n").replace("  ", "\t").encode(encoding))
    assert load(tmp_path / "p").data == {"when": {"run": ["git commit"]}, "broken_if": {"branch": ["main", "mästare"]}}


@pytest.mark.parametrize("number", ["300", "300.0", '"300"'])
def test_one_copied_from_a_page_is_read(number):
    text = f'```json\n// Short files\n{{"when": {{"lines_over": {number}}}}}\n```\n'
    assert loads(text).data == {"when": {"lines_over": 300}}


@pytest.mark.parametrize(
    ("glob", "matching", "other"),
    [
        ("*.md", "a.md", "docs/a.md"),
        ("**/*.go", "a.go", "a.gob"),
        ("src/**", "src/a/.b", "lib/src/a"),
        ("./docs/", "docs/a/b.md", "docs.md"),
        ("a/**/b/*_test.p?", "a/b/x_test.py", "a/b/c/x_test.py"),
        ("db/[0-9]*.sql", "db/01.sql", "db/a.sql"),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", "app/x/page.tsx"),
    ],
)
def test_globs(glob, matching, other):
    assert (PathGlob(glob).matches(matching), PathGlob(glob).matches(other)) == (True, False)


def test_patterns_and_globs_that_would_hang_a_backtracking_matcher_end():
    slow = [{"text": "(a+)+$"}, {"write": "**/" * 40 + "*a" * 40 + "?b*"}]
    made = actions(Write("a/" * 60 + "a" * 200, "a" * 100_000 + "!"))
    assert evaluate(parse({"broken_if": slow}), made).outcome == "kept"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "when: {run: git commit, not: [{skill: release}, {said: on main}]}\nbroken_if: {branch: main}",
            "runs `git commit` on branch `main`, except with `release` as the last skill or command loaded,"
            " or after you said something that matches `on main`.",
        ),
        (
            "when: {end: true}\nsince: {write: src/**}\nunless_earlier: {run: [pytest, make test]}",
            "ends its turn, once it has written `src/**`, without having run `pytest` or `make test` since.",
        ),
        (
            "when: {run: git tag, text: '(?i)(?P<a_release>v[0-9])'}",
            "runs `git tag` with text that looks like a release.",
        ),
        ("when: {run: [npm, pnpm]}\nbroken_if: {run: npm}", "runs `npm`. Kept when it runs `pnpm`."),
    ],
)
def test_a_predicate_is_said_in_a_sentence(text, said):
    assert sentence(loads(text)) == f"Broken when the agent {said}"


def test_a_hook_is_told_what_it_must_see():
    triggers = loads("when: {run: git push}\nunless_earlier: {run: make test}").triggers()
    assert triggers == {"tools": [], "end": False, "prompts": False}
