import pytest

from tracker.lib.markdown import code_lines, without_code


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("a\n```sh\nx\n```\nb", ["a", "b"]),
        ("a\n~~~\n```\nx\n~~~\nb", ["a", "b"]),
        ("a\n````\n```\nx\n```\n````\nb", ["a", "b"]),
        ("run ```x``` now", ["run", "now"]),
        ("a\n```\nx", ["a"]),
        ("type ``` first", ["type", "```", "first"]),
        ("wavy ~~~ line ~~~ here", ["wavy", "~~~", "line", "~~~", "here"]),
    ],
)
def test_fenced_code_is_taken_out(text, prose):
    assert without_code(text).split() == prose


def test_lines_of_code_are_numbered():
    text = "a\n```\nx\n```\nsee ```\ny\n```\nb\n```\nz"
    assert code_lines(text) == {1, 2, 3, 5, 6, 8, 9}
    assert code_lines(text, unclosed=False) == {1, 2, 3, 5, 6}
