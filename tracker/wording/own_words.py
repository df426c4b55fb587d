"""The sentences that a person typed, without what they pasted around them. Works in any script."""

import re
from functools import lru_cache

from tracker.wording.imperative import is_order, only_states, trimmed
from tracker.wording.tokens import stems, without_code, words

_READ_LENGTH = 6_000
# Of a longer text, such as a plan or a report, a person types the beginning and the end.
_EDGE_SENTENCES = 8
_COMMAND = re.compile(r"\A\s*/[\w:.-]+(?:\s+|\Z)")
_PLACEHOLDER = re.compile(r"\[(?:Image|Pasted text)[^\]\n]*\]")
# A sentence that a terminal or an editor broke over two lines.
_WRAPPED = re.compile(r"(?<=[^\n]{60})(?<=[A-Za-z,]) *\n *(?=[a-z]+ [a-z]+\b)")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)])\s+")
_NAME = re.compile(r"`[^`\n]*`|@\"[^\"\n]*\"|(?<![!-~])[!-~]*(?:[/@]|\w\.\w)[!-~]*", re.ASCII)
_MACHINE_LINE = re.compile(
    r"^(?:[$>|#+{}<\u2190-\u2bff\U0001f300-\U0001faff]|//|--\w"
    r"|\"[\w-]+\": |at \S+ \(|\[?\d{1,4}[-:/]\d\d|\[[\w:.-]+\](?!\()"
    r"|\S{0,30}(?:Error|ERROR|WARN|INFO|DEBUG)\S*[: ])"
    r"|[{(\[]$|\);$|\t| · |\S {3,}\S|[=_─━-]{4}|\x1b"
)
_PROMPT = re.compile(r"(?:\(\S+\) )?[\w.-]+@[\w.-]+[: ]\S* ?[$#%] ")
_SYMBOL = re.compile(r"[{}=|<>\[\]$\\_\d]")
# `The index is stale. Keep it up to date.`
_LEANS_BACK = re.compile(
    r"(?i)(?:please )?(?:ensure|make sure|keep|never \w+|always \w+|do(?:n['’]?t| not) \w+) "
    r"(?:it|them|that(?= is\b|\W*$))\b"
)
_CLAUSE_WORDS = 3
_REACHES_ON = re.compile(r"(?i)^(?:if|when\w*|once|before|after|unless|for|in)\b|\b(?:never|do not|don['’]?t|why)\b")
# `pin the versions, never use a range` is one rule.
_FLIP_SIDE = re.compile(r"(?i)(?:never|not|no|do not|don['’]?t)\b")
# `commit it (do not include the logs)`
_ASIDE = re.compile(r"(?<=\w )\(([^()]+)\)\W*$")
_JOINT = re.compile(r"(?:[,;]|\s[-–—]+)\s+(?:(?:and|but|then|so)\s+)*|\s(?:(?:and|but|then)\s+)+", re.IGNORECASE)
_END = re.compile(
    r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!^\d\.)\s+|(?<=[。！？؟।])(?![」』）”])\s*",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def own_sentences(text: str) -> tuple[str, ...]:
    """Each is a literal piece of `text`, but for its line breaks."""
    if len(text) > _READ_LENGTH:
        text = without_code(text)
        text = text if len(text) <= _READ_LENGTH else f"{text[: _READ_LENGTH // 2]}\n{text[-_READ_LENGTH // 2 :]}"
    prose = _WRAPPED.sub(" ", _PLACEHOLDER.sub("\n", without_code(_COMMAND.sub("", text))))
    lines = [line for raw in prose.splitlines() if (line := raw.strip().removesuffix("\\").rstrip())]
    pasted = [index for index, line in enumerate(lines) if _is_pasted(line)]
    # Between the lines of a log stand others that only look like prose.
    left_out = range(pasted[0], pasted[-1] + 1) if len(pasted) > 2 else pasted
    kept = (_BULLET.sub("", line) for index, line in enumerate(lines) if index not in left_out)
    found = [part for line in kept for part in _split(line) if any(map(str.isalpha, part))]
    return tuple(found if len(found) <= 2 * _EDGE_SENTENCES else found[:_EDGE_SENTENCES] + found[-_EDGE_SENTENCES:])


def without_names(text: str) -> str:
    """Without code, paths and addresses."""
    return _NAME.sub(" ", text)


def _is_pasted(line: str) -> bool:
    prose = _NAME.sub("x", line[:500])
    symbols = len(_SYMBOL.findall(prose))
    return (symbols > 3 and symbols * 6 > len(prose)) or bool(_MACHINE_LINE.search(prose) or _PROMPT.match(line))


def _split(line: str) -> list[str]:
    """Never inside backticks, nor between a remark and the order that points back at it."""
    parts, start = [], 0
    for end in _END.finditer(line):
        leans = (
            _LEANS_BACK.match(line, end.end()) and end.start() - start < 150 and only_states(line[start : end.start()])
        )
        if line.count("`", start, end.start()) % 2 == 0 and not leans:
            parts.append(line[start : end.start()])
            start = end.end()
    return [stripped for part in (*parts, line[start:]) if (stripped := part.strip())]


def clauses(sentence: str) -> list[str]:
    """The orders that an English sentence strings together, each as it could have been said alone."""
    aside = _ASIDE.search(sentence) if ")" in sentence else None
    if aside and _FLIP_SIDE.match(aside[1]) and len(stems(aside[1])) > 1:
        return [*clauses(sentence[: aside.start()].rstrip()), aside[1]]
    parts, start = [], 0
    for joint in _JOINT.finditer(sentence):
        before, after = sentence[start : joint.start()], sentence[joint.end() :]
        enclosed = sentence.count("`", 0, joint.start()) % 2 or before.count("(") > before.count(")")
        # A ban or a condition reaches over the joint: `never commit and push`, `if it passes, merge it`.
        if not enclosed and _part_at(before, after) and not _REACHES_ON.search(trimmed(before)):
            parts.append(before)
            start = joint.end()
    return [*parts, sentence[start:]]


def _part_at(before: str, after: str) -> bool:
    return (
        not (_FLIP_SIDE.match(after) or _REACHES_ON.match(after))
        and is_order(after)
        and all(len(words(part)) >= _CLAUSE_WORDS and len(stems(part)) >= 2 for part in (before, after))
    )
