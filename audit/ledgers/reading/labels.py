"""What opens a line or a heading: a label, a bold lead, an id or a number."""

import re

from tracker.lib.markdown import code_lines

_LABEL = re.compile(
    r"[ \t>]*(?:[-*+]\s+)?(?:(\*\*|__)(?P<bold>[^*\n]{1,40}?)(?:[:：]\1|\1\s?[:：])"
    r"|(?P<bare>[^\W\d][\w /#-]{0,29}|#)(?:：|:(?!\S)))[ \t]*(?P<value>.*)"
)
_LEAD = re.compile(r"(\*\*|__)(.{2,400}?)\1", re.DOTALL)
_ID = re.compile(
    r"\W{0,4}?(?:\[(?P<boxed>[A-Za-z]{1,8}-?\d[\w-]*)\]|(?P<dated>[A-Z]{1,8}-\d{8}[\w-]*)"
    r"|(?P<bare>[A-Z]{1,8}-?\d{1,5})(?:\*\*)?(?=[:：]|\.\s|\s[-–—|·]+\s)|(?P<padded>[A-Z]{1,8}-0\d+)\b)[\s:：.|·–—-]*"
)
_NUMBER = re.compile(
    r"\W{0,3}?(?:\d{1,3}(?:\.\d+)*[.):、](?!\d)|#\d{1,3}\b|[^\W\d]+ #?\d{1,3}(?=\s?[:：]|\s[-–—]))[\s:：–—-]*"
)
_SENTENCE_END = re.compile(r"(?<=[^\s.]{2}[.!?])\s+(?=[^a-z])|(?<=[。！？])")
TITLE_LABELS = ("summary", "title", "lesson", "rule", "rule added", "learning", "takeaway", "prevention rule")


def label_of(line: str) -> tuple[str, str] | None:
    """`- **Root cause**: x` gives ("root cause", "x")."""
    if found := _LABEL.match(line):
        return " ".join(re.split(r"[\s_-]+", (found["bold"] or found["bare"]).casefold())).strip(), found["value"]
    return None


def labelled(text: str) -> dict[str, str]:
    """The first value of each label, to the end of its paragraph. Code is passed over."""
    values: dict[str, str] = {}
    current, code = "", code_lines(text)
    for number, line in enumerate(text.split("\n")):
        in_code = number in code
        if not in_code and (pair := label_of(line)):
            current = "" if pair[0] in values else pair[0]
            values.setdefault(pair[0], pair[1].strip())
        elif current and not in_code and re.match(r"[\s>]*[^\s>#*`~-]", line):
            values[current] = f"{values[current]} {line.strip(' >')}".strip()
        else:
            current = ""
    return values


def bold_lead(text: str) -> str:
    found = _LEAD.match(text)
    return found[2].strip() if found else ""


def take_id(title: str) -> tuple[str, str]:
    found = _ID.match(title)
    return (found[str(found.lastgroup)], title[found.end() :]) if found else ("", title)


def take_number(title: str) -> tuple[bool, str]:
    found = _NUMBER.match(title)
    return (True, title[found.end() :]) if found else (False, title)


def first_sentence(text: str) -> str:
    paragraph = re.split(r"\n\s*(?:\n|[-*+] |```)", text.strip()[:2000])[0]
    return _SENTENCE_END.split(" ".join(paragraph.split()))[0]


def unadorned(title: str) -> str:
    return title.replace("**", "").strip(" :：>")
