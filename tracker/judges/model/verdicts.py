"""From the model's answer for one message to a verdict, trusting nothing that can be checked."""

import re
from typing import Any

from tracker.judges.titles import draft_finding
from tracker.judges.types import Case, Finding, Judgement, Scope, SkillCard
from tracker.lib.text import clip, one_line
from tracker.wording import words
from tracker.wording.tokens import fold

LASTING = 0.5
# Below this a finding is a judgement call, and waits for review.
CERTAIN = 0.6
MAX_FINDINGS = 8
_ELISION = re.compile(r"\[…\]|…|\.{3}")
_NO_SKILL = ("", "none", "null")


def verdict_from(answer: dict[str, Any], case: Case) -> Judgement:
    lasting = case.stated or answer["kind"] == "lasting"
    routed = _card(answer["skill"], case)
    verdict = Judgement(
        score=1.0 if case.stated else _score(answer["score"], lasting),
        skill=routed.name if routed else None,
        one_off=not lasting and answer["kind"] == "once" and not case.recovery,
    )
    if not lasting:
        return verdict
    for claim in answer["findings"][:MAX_FINDINGS]:
        if not case.stated and not _holds_up(claim, case):
            verdict.discarded += 1
        elif claim["title"].strip():
            finding = _finding(claim, case)
            finding.certain = verdict.score >= CERTAIN and not case.recovery
            if all(finding.title != earlier.title for earlier in verdict.findings):
                verdict.findings.append(finding)
    if verdict.findings:
        verdict.skill = verdict.findings[0].skill
    elif not verdict.discarded and not case.recovery:
        # Called lasting but never worded: the person's own words stand in.
        finding = draft_finding(case)
        finding.skill, finding.certain = verdict.skill, case.stated
        verdict.findings.append(finding)
    return verdict


def _score(given: float, lasting: bool) -> float:
    """On the same side of one half as the model's own decision. Some models answer in percent."""
    score = min(max(given, 0), 100) / (100 if given > 1 else 1)
    return max(score, LASTING) if lasting else min(score, LASTING - 0.01)


def _holds_up(claim: dict[str, Any], case: Case) -> bool:
    if claim["skill"].strip().lower() not in _NO_SKILL and not _card(claim["skill"], case):
        return False
    if case.recovery:
        return bool(claim["cause"].strip())
    return _is_quoted(claim["quote"], case.text)


def _is_quoted(quote: str, text: str) -> bool:
    """Whether the quote's words stand in the text, in order. Spacing, case and punctuation may differ."""
    remaining = _letters(text)
    pieces = [letters for piece in _ELISION.split(quote) if (letters := _letters(piece))]
    for piece in pieces:
        _, found, remaining = remaining.partition(piece)
        if not found:
            return False
    return bool(pieces) or (bool(quote.strip()) and quote.strip() in text)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(text))


def _card(name: str, case: Case) -> SkillCard | None:
    name = name.strip().replace("\\u0040", "@")
    exact = (card for card in case.skills if card.name == name)
    loose = (card for card in case.skills if card.name.lower() == name.lower().lstrip("/"))
    return next(exact, None) or next(loose, None)


def _finding(claim: dict[str, Any], case: Case) -> Finding:
    card = None if claim["scope"] == "general" else _card(claim["skill"], case)
    scope: Scope = claim["scope"] if card is None else "project" if card.kind == "memory" else "skill"
    title = clip(one_line(claim["title"]).removesuffix("."), 150)
    return Finding(
        title=title,
        scenario=clip(one_line(claim["scenario"]), 300),
        expected=clip(one_line(claim["expected"]), 600) or title,
        excerpt=claim["quote"].strip() if _is_quoted(claim["quote"], case.text) else "",
        kind="reality" if case.recovery else "user",
        scope=scope,
        skill=card.name if card else None,
        suggested_name=_slug(claim["new_skill"], "-")[:64] if card is None and scope == "skill" else "",
        pattern_key=_pattern_key(claim["key"]),
        area=claim["area"],
        priority=claim["priority"],
        cause=clip(one_line(claim["cause"]), 600) if case.recovery else "",
    )


def _pattern_key(given: str) -> str:
    """A key of one word names a subject and no rule, and would merge everything on that subject."""
    key = ".".join(slug for part in given.split(".") if (slug := _slug(part, "_")))[:120]
    return key if re.search(r"[._]", key) else ""


def _slug(text: str, joiner: str) -> str:
    return joiner.join(words(text.replace("_", " ")))
