"""Whether two sentences on one subject take the same side."""

import re
from functools import lru_cache

from tracker.wording import conflicts
from tracker.wording.similarity import word_vector
from tracker.wording.tokens import fold, stems

_CLAUSE_END = re.compile(r"[,;:!?—(]|\.(?:\s|$)| - |\bbut\b")
_NEGATION = re.compile(r"\b(?:no|not|never|dont|avoid|stop|shouldnt|mustnt|cannot|instead of|rather than)\b")
# "Never push without asking" and "ask before pushing" agree, though only one of them has a negation.
_TURNS_IT_ROUND = re.compile(r"\b(?:without|unless|until|except|only|if)\b")
# The share of the rule's words, by rarity, that the sentence must take the other side on.
_REVERSED = 0.6
_TOLD_TO_USE = re.compile(r"^(?:always |just )?(?:use|prefer) `?([\w.+-]+)(?:`|(?![^`]*`))")


def opposes(rule: str, sentence: str) -> bool:
    """`sentence` is already known to be about what `rule` is about."""
    turned = [bool(_TURNS_IT_ROUND.search(fold(text))) for text in (rule, sentence)]
    if any(turned):
        return all(turned) and conflicts(rule, sentence)
    ours, theirs, weights = _sides(rule), _sides(sentence), word_vector(rule)
    shared = [term for term in weights if term in ours and term in theirs]
    against = sum(weights[term] ** 2 for term in shared if ours[term] != theirs[term])
    return conflicts(rule, sentence) or against > _REVERSED


def recommends_the_refused(rule: str, sentence: str) -> bool:
    """As `use npm to install` does against `use pnpm, not npm`, with too few words shared to be found alike."""
    if not (told := _TOLD_TO_USE.match(fold(sentence))) or _TURNS_IT_ROUND.search(fold(f"{rule} {sentence}")):
        return False
    refused = {term for term, is_wanted in _sides(rule).items() if not is_wanted}
    return bool(refused) and refused == set(stems(told[1]))


@lru_cache(maxsize=10_000)
def _sides(text: str) -> dict[str, bool]:
    """Each stem, and whether it is wanted: what follows a negation in its clause is not."""
    wanted, refused = set[str](), set[str]()
    for clause in _CLAUSE_END.split(fold(text)):
        before, *after = _NEGATION.split(clause, maxsplit=1)
        wanted.update(stems(before))
        refused.update(stems("".join(after)))
    return dict.fromkeys(wanted - refused, True) | dict.fromkeys(refused - wanted, False)
