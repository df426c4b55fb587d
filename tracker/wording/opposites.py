"""Telling when two rules cannot both be followed."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tracker.wording.keys import literal_key, without_opening
from tracker.wording.tokens import BARE_AGAIN, STOP_WORDS, fold, stem, stems, word_set, words

_NEGATORS = word_set("""
    no not never dont doesnt shouldnt mustnt cannot cant avoid stop skip omit without instead rather over
    nicht kein keine keinen nie niemals statt anstatt pas jamais sans nunca sin não sem не нет никогда без вместо
""")
_UNSPACED_NEGATORS = re.compile("而不是|不要|不用|不能|不准|禁止|别|不")
# Japanese and Korean negate after the verb, so the whole clause before is what is refused.
_TRAILING_NEGATORS = re.compile(
    r"([^,.、。!?]+?)(?:ないで|しない|ずに|やめて|ではなく|じゃなく|지 ?마|지 ?말|말고|금지)"
)
_CLAUSE_END = re.compile(r"[,;:!?，。、—]|\.(?:\s|$)| - |\bbut\b|\bsondern\b")
# A complaint describes the opposite of its rule, and a condition makes a ban partial.
_COMPLAINT = re.compile(
    rf"\bwhy\b|\byou (?:\w+ed|keep|didnt|never|did|forgot|ran|put|left|wrote|made)\b|^{BARE_AGAIN}$"
    r"|^(?:(?:that|this|it)s? )?(?:(?:doesnt|does not) (?:seem|look|feel)|isnt|is not|not very)\b"
)
_CONDITION = re.compile(r"\b(?:without|unless|until|before|except|only|if)\b")
# To search for a thing is not to want it: `check for typos` agrees with `no typos`.
_SEARCHED_FOR = re.compile(
    r"\b(?:check|review|look|scan|watch)\w*\b[^,.;]*? (?:for|to catch) ((?:(?!\b(?:before|after|but|then)\b)[^.;])*)"
)
_ORDERING = word_set("before after then above below than to into")
_NUMBERS = {
    name: str(value)
    for value, name in enumerate(re.findall(r"\w+", "zero one two three four five six seven eight nine ten"))
}
# Each line holds choices that exclude each other; `/` joins the names of one choice.
_CHOICES = """
    before after | first last | newest/latest oldest | top bottom | above below | left right | start/beginning end
    ascending descending | short/shorter/brief/concise long/longer/detailed/verbose | more fewer/less | min max
    enable/on disable/off | include exclude | allow deny/forbid | public private | light dark | under over/exceeding
    tabs spaces | single double | absolute relative | uppercase/upper lowercase/lower | singular plural
    sync/synchronous async/asynchronous | parallel sequential/serial/sequentially/serially | formal casual/informal
    squash rebase | npm pnpm yarn bun | pip uv poetry conda | jest vitest mocha | pytest unittest | true false
    camelcase snake_case pascalcase kebab | british american | past present | active passive | headless headed
    utc local | metric imperial | required optional | portrait landscape | http https
"""
_CHOICE_OF = {
    stem(name): (family, choice)
    for family, line in enumerate(re.split(r"[|\n]", _CHOICES))
    for choice, names in enumerate(line.split())
    for name in names.split("/")
}


@dataclass(frozen=True, slots=True)
class _Stance:
    order: tuple[str, ...]
    wanted: frozenset[str]
    refused: frozenset[str]
    sought: frozenset[str]
    conditional: bool
    complaint: bool

    @property
    def terms(self) -> frozenset[str]:
        return self.wanted | self.refused


def conflicts(a: str, b: str) -> bool:
    """Whether two rules on one subject ask for opposite things, or for different numbers."""
    first, second = _stance(a[:600]), _stance(b[:600])
    if first.complaint or second.complaint:
        return False
    opposed = (
        _reverses(first, second) or _reverses(second, first) or _picks_another(first, second) or _swaps(first, second)
    )
    return opposed and literal_key(a) != literal_key(b)


def at_odds(a: str, b: str) -> bool:
    """Wider than `conflicts`: one of the two bans much of what the other asks for, on whatever condition."""
    first, second = _stance(a[:600]), _stance(b[:600])
    return not (first.complaint or second.complaint) and (_bans(first, second) or _bans(second, first))


def _bans(first: _Stance, second: _Stance) -> bool:
    contested = first.refused & (second.wanted - second.sought)
    agreed = first.refused & (second.refused | second.sought)
    return len(contested) > len(agreed) and len(contested) * 2 >= min(len(first.refused), len(second.wanted))


@lru_cache(maxsize=10_000)
def _stance(text: str) -> _Stance:
    text = _UNSPACED_NEGATORS.sub(" not ", fold(without_opening(text)))
    if not text.isascii():
        text = _TRAILING_NEGATORS.sub(r" not \1,", text)
    text = re.sub(r"\b(?:dont|do not|never) (?:forget|skip|omit)\b|^(?:stick to|note that|provide)\b", "", text)
    sought = frozenset(term for found in _SEARCHED_FOR.finditer(text) for term in stems(found[1]))
    text = re.sub(r"\bone (?:after (?:another|the other)|at a time|by one)\b", "sequentially", text)
    text = re.sub(r"\bgit.?ignored\b", "not committed", text)
    text = text.replace("<", " under ").replace(">", " exceeding ")
    order: list[str] = []
    sides: dict[bool, set[str]] = {False: set(), True: set()}
    for clause in _CLAUSE_END.split(text):
        negated = False
        for word in words(clause):
            if word in _NEGATORS and (word != "over" or re.search(r"prefer|favou?r|use|choose", clause)):
                negated = True
                continue
            term = _NUMBERS.get(word) or stem(word)
            if word in _ORDERING or word not in STOP_WORDS or word in _NUMBERS:
                order.append(word if word in _ORDERING else term)
            if word not in STOP_WORDS or word in _NUMBERS or (term in _CHOICE_OF and word != "on"):
                sides[negated].add(term)
    both = sides[False] & sides[True]
    return _Stance(
        tuple(order),
        frozenset(sides[False]),
        frozenset(sides[True] - both),
        sought,
        bool(_CONDITION.search(text)),
        bool(_COMPLAINT.search(text)),
    )


def _reverses(first: _Stance, second: _Stance) -> bool:
    """What the first refuses is what the second wants."""
    if not first.refused or not first.refused <= second.wanted - second.sought:
        return False
    if second.refused and second.refused <= first.wanted:
        return True
    if first.conditional != second.conditional:
        return False
    return len(second.wanted - first.terms) <= (len(first.terms & second.terms) - 1) // 2


def _picks_another(first: _Stance, second: _Stance) -> bool:
    """The same rule but for one number, or one of a set of choices."""
    ours, theirs = first.wanted - second.wanted, second.wanted - first.wanted
    if first.wanted == second.wanted:
        ours, theirs = first.refused - second.refused, second.refused - first.refused
        return bool(first.refused & second.refused) and all(map(_is_number, ours | theirs)) and bool(ours and theirs)
    shared = len(first.terms & second.terms)
    if len(ours) + len(theirs) - 2 > shared // 2:
        return False
    return any(_exclusive(a, b) or (shared and _is_number(a) and _is_number(b)) for a in ours for b in theirs)


def _is_number(term: str) -> bool:
    return bool(re.match(r"v?\d", term))


def _exclusive(a: str, b: str) -> bool:
    if a not in _CHOICE_OF or b not in _CHOICE_OF:
        return False
    return _CHOICE_OF[a][0] == _CHOICE_OF[b][0] and _CHOICE_OF[a] != _CHOICE_OF[b]


def _swaps(first: _Stance, second: _Stance) -> bool:
    """`lint before tests` against `tests before lint`."""
    if first.order == second.order or sorted(first.order) != sorted(second.order) or first.refused != second.refused:
        return False
    for pivot in _ORDERING.intersection(first.order):
        here, there = first.order.index(pivot), second.order.index(pivot)
        moved_back = set(first.order[:here]) & set(second.order[there + 1 :])
        if moved_back and set(first.order[here + 1 :]) & set(second.order[:there]):
            return True
    return False
