"""A predicate from a rule's own words. A form must account for the whole clause, so that no condition is lost."""

import re
from collections.abc import Callable
from typing import Any

from tracker.actions import Walker
from tracker.predicates.language import BadPredicate, Predicate, parse
from tracker.predicates.outcomes import evaluate
from tracker.predicates.plain.vocabulary import GENERAL_TOOLS, PACKAGE_MANAGERS, TEST_RUNS, commands_in, globs_in

Data = dict[str, Any]
LONGEST_RULE = 600
_NOT = (
    r"(?:never(?: ever)?|do not(?: ever)?|don'?t(?: ever)?|must not|mustn't|should not|shouldn't"
    r"|no longer|avoid|stop|no)"
)
_USE = r"(?:use|using|run|running|call|calling|do|execute|invoke|pass)"
_MAIN = r"(?:the )?`?(?:main|master|default|trunk)`?(?: ?(?:/|or) ?`?(?:main|master)`?)?(?: branch)?"
_BRANCH = (
    r"(?:an? |the |your |its own )?(?:(?:new|proper|separate|dedicated|feature|topic|git|fresh) ){0,3}branch(?:es)?"
)
_ASKED = (
    r"(?:unless|until|without|except when) (?:(?:i|the user|user|you're|you are|being) )?(?:\w+ly )?"
    r"(?:(?:my|the user's|user|explicit|prior) ){0,2}(?:ask(?:s|ed|ing)?|told|tell|say|says|request(?:s|ed)?|permission"
    r"|approval|confirmation)(?: (?:you|to|so|for|it|first|me|one))*"
)
_OPENING = re.compile(
    r"(?:[-*+>#]+ |\d+[.)] |\[[ x]\] |(?:no|nope|yes|wait|hey|ok|again|actually|also|and|so|but)\b[,.!:]+ ?"
    r"|(?:remember|important|note|rule|critical|warning)(?::| that| to) |(?:please|pls|always|only|just|also|and) "
    r"|(?:you|we|agents?|claude)(?: (?:should|must|need to|have to))? (?!not\b)|(?:you|we|agents?) (?="
    r"(?:must|should) not)"
    r"|(?:can|could) you |i told you(?: to|,) |(?:make|be) sure (?:to|you) |from now on,? |going forward,? "
    r"|in this (?:repo|repository|project|codebase),? |[^\w\s`\"'./-]+ ?)*",
    re.IGNORECASE,
)
_FILLER = re.compile(
    r"(?:,(?! always ))? (?:in (?:this|the|our) (?:repo|repository|project|codebase)"
    r"|for (?:this project|everything)|here|please|again"
    r"|any ?more|at all|ever|directly|manually|by hand|yourself|locally|always|from now on|every ?time)\b(?![\w`./-])",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"(?<! )[.!?]+(?:\s+|$)|;\s|\s(?:[—–]|--?)\s|—|\n|,? (?:because|since|as it|so that) |: ")
_NARROWS = re.compile(
    r"(?:except|unless|only (?:if|when|for|in|on)|but|if|when|while|for now|this time|yet|in \w+$|for \w+$)\b",
    re.IGNORECASE,
)
# Not compiled yet: most commands load this module and never use it.
_forms: list[tuple[str, Callable[..., Data | None]]] = []


def from_words(rule: str) -> Predicate | None:
    """`rule` is a title, something that a person said, or a line of an instruction file."""
    clauses = _clauses(rule) if len(rule) <= LONGEST_RULE else []
    if any(map(_NARROWS.match, clauses)):
        return None
    # "Don't use npm. Use pnpm." is one rule in two clauses.
    pairs = [f"{first}, {second}" for first, second in zip(clauses, clauses[1:], strict=False)]
    for clause in [*pairs, *clauses]:
        for pattern, build in _forms:
            if (found := re.fullmatch(pattern, clause, re.IGNORECASE)) and (data := build(**found.groupdict())):
                try:
                    return parse(data)
                except BadPredicate:
                    continue
    return None


def _clauses(rule: str) -> list[str]:
    code: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        code.append(found[0])
        return f"`{len(code) - 1}`"

    text = re.sub(r"`[^`\n]+`", set_aside, rule.replace("’", "'").replace("\r", "").replace("``", "`"))
    text = re.sub(r"(?<![/*\w])(?:\*\*|__)(?![/.*])|(?<=[\w`.:!])(?:\*\*|__)(?![/\w])", "", text)
    text = re.sub(r" \(((?:not|never) [^()]+)\)", r", \1", text)
    text = re.sub(r" \(([^()]*)\)", r"; \1; ", text)
    clauses = []
    for piece in _CLAUSE_END.split(text):
        piece = _FILLER.sub("", " ".join(piece.split()))
        piece = piece[found.end() :] if (found := _OPENING.match(piece)) else piece
        if piece := piece.strip(" ,"):
            clauses.append(
                re.sub(r"`(\d+)`", lambda mark: code[int(mark[1])] if int(mark[1]) < len(code) else "", piece)
            )
    return clauses


def _form(*patterns: str) -> Callable[[Callable[..., Data | None]], Callable[..., Data | None]]:
    def register(build: Callable[..., Data | None]) -> Callable[..., Data | None]:
        _forms.extend((pattern, build) for pattern in patterns)
        return build

    return register


_CHANGES = (
    r"(?:(?:all|any|every|new|code|your|the) ){0,2}(?:changes?|fix(?:es)?|work|commits?|features?|code|development)"
)
_NOT_ON_MAIN = rf"(?:not|never|instead of|rather than)(?: \w+ing)?(?: (?:on|to|in))? {_MAIN}"
# A second clause that says what to do, and sets no condition.
_WHAT_INSTEAD = (
    r"(?:(?:,| and|, and|, but) (?:always |just |only |instead |you (?:must|should) )*"
    r"(?:use|create|work|make|open|raise|go|branch|do|put|start|commit|check ?out|everything|all)\b"
    r"(?!.*\b(?:unless|except|if|when)\b).*)?"
)


@_form(
    rf"{_NOT} (?:commit(?:s|ting)?|work(?:ing)?|direct commits|make {_CHANGES}|commit {_CHANGES})(?: (?:or|and) push)?"
    rf"(?: straight)? (?:on|to|in|onto|into) {_MAIN}{_WHAT_INSTEAD}",
    rf"(?:(?:not|never)(?: straight| direct)?(?: (?:on|to|in))?|(?:stay|keep) off) {_MAIN}{_WHAT_INSTEAD}",
    rf"{_NOT} push or commit(?: straight)? (?:on|to) {_MAIN}{_WHAT_INSTEAD}",
    rf"branch (?:off )?(?:first|before (?:you )?(?:commit(?:ting)?|(?:mak(?:e|ing) )?{_CHANGES})){_WHAT_INSTEAD}",
    rf"(?:use|(?:work|develop|commit|start(?: {_CHANGES})?|(?:make|put|do|commit) {_CHANGES}) (?:on|in|to)"
    rf"|{_CHANGES} (?:(?:must|should) )?(?:go(?:es)?|happens?|be made) (?:on|in|to)) {_BRANCH}(?: for {_CHANGES})?"
    rf"(?:,? and (?:then )?(?:open|raise|create) an? (?:pr|pull request))?"
    rf"(?:,? (?:and )?{_NOT_ON_MAIN}|,? (?:and )?{_NOT} (?:commit|work)(?: straight)? (?:on|to) {_MAIN})?",
    rf"(?:create|make|start|check ?out) {_BRANCH} (?:first|for (?:each |every )?{_CHANGES}"
    rf"|before (?:you )?(?:commit(?:ting)?|(?:mak(?:e|ing) |start(?:ing)? )?{_CHANGES}|starting"
    r"(?: to edit code)?|editing))",
    # To name a branch of this kind at all is to ask for one, unless a negation or a condition comes first.
    r"(?!(?:if|when|unless)\b)(?:[^,]*, )?(?:(?!n't |\b(?:not|no|never|without|delet\w+|merg\w+) )[^,])*?"
    r"\b(?:creat(?:e|ed|ing)|us(?:e|ed|ing)|check ?out|(?:work|do|mak|creat|fix|build|implement|commit|put|are|be)\w*"
    r"(?: \w+){0,3} (?:on|in|from|as|via|through)) (?:an? )?(?:new )?(?:feature|separate|different|proper) (?:git )?"
    r"branch(?:es)?\b.*",
)
def _off_main() -> Data:
    return {"when": {"run": "git commit"}, "broken_if": {"branch": ["main", "master"]}}


@_form(rf"{_NOT} push(?:es|ing)?(?: {_CHANGES})?(?: straight)? (?:to|on) {_MAIN}")
def _no_push_to_main() -> Data:
    named = [f"git push * {prefix}{name}" for name in ("main", "master") for prefix in ("", "*:")]
    from_there = {"branch": ["main", "master"], "not": {"run": ["git push * *", "git push --tags"]}}
    return {"when": {"run": "git push"}, "broken_if": [{"run": [*named]}, from_there]}


_PURPOSE = r"(?P<purpose> (?:for|to) [\w ]+?)?"


@_form(
    rf"(?:use|run|prefer|this (?:repo|project) uses|it's) (?P<right>.+?){_PURPOSE},? (?:and |but )?(?:not"
    r"|never|instead of"
    rf"|rather than|over|in place of|{_NOT})(?: {_USE})? (?P<wrong>.+?)(?P<aim> (?:for|to) [\w ]+)?",
    rf"(?:{_NOT}|instead of)(?: {_USE})? (?P<wrong>.+?){_PURPOSE},? (?:always |only )?(?:we )?{_USE} "
    r"(?P<right>.+?)(?: instead)?",
    r"(?!do |must |should )(?P<right>\S+|`[^`]+`),? not (?P<wrong>\S+|`[^`]+`)",
)
def _this_not_that(right: str, wrong: str, purpose: str | None = None, aim: str | None = None) -> Data | None:
    wrong_ways = commands_in(wrong)
    right_ways = commands_in(right, said_to_run=bool(wrong_ways))
    if not wrong_ways or (not right_ways and len(right.split()) > 3):
        return None
    if purpose := purpose or aim:
        names = {way for way in wrong_ways if " " not in way}
        is_for_packages = re.search("instal|dependenc|package|script|command", purpose)
        if names & GENERAL_TOOLS or (names & PACKAGE_MANAGERS and not is_for_packages):
            return None
    return instead_of(right_ways, wrong_ways) if right_ways else {"broken_if": _running(wrong_ways)}


def instead_of(right_ways: list[str], wrong_ways: list[str]) -> Data:
    """Either way is a chance, so that real use can show the rule being kept."""
    broken_if = _running(wrong_ways)
    if any(breaks({"broken_if": broken_if}, way) for way in right_ways):
        broken_if["not"] = {"run": right_ways}
    return {"when": {"run": list(dict.fromkeys([*wrong_ways, *right_ways]))}, "broken_if": broken_if}


def breaks(data: Data, script: str) -> bool:
    try:
        return evaluate(parse(data), Walker("/project").call("Bash", script), anywhere=True).outcome == "broken"
    except BadPredicate:
        return False


def _running(ways: list[str]) -> Data:
    return {"run": ways, "not": {"run": ["git stash list", "git stash show"]}} if "git stash" in ways else {"run": ways}


@_form(
    r"(?P<first>.+?)(?: first)? before (?:you |we )?(?P<then>.+)",
    r"before (?:you |we )?(?P<then>.+?),? (?:always |first |you must |please )*(?P<first>(?:run|update"
    r"|add|bump) .+?)(?: first)?",
    rf"{_NOT} (?P<then>.+?) (?:without|before) (?:first )?(?P<first>(?:running|updating|adding) .+?)(?: first)?",
    r"(?P<first>(?:add|update|create|include) .+?) (?:to|with|for|in) (?:each|every) (?P<then>.+)",
    r"(?P<first>run .+?) (?P<then>after (?:(?:each|every|any|making|all|code) ){0,3}(?:changes?|edit(?:s|ing)?))",
)
def _this_before_that(first: str, then: str) -> Data | None:
    if not (excuses := _done(first)):
        return None
    if re.fullmatch(
        r"after .*|finish(?:ing)?|stop(?:ping)?|(?:\w+ ){0,4}(?:done|complete|finished)", then, re.IGNORECASE
    ):
        return {"when": {"end": True}, "since": {"write": "**"}, "unless_earlier": excuses}
    chances = commands_in(re.sub(rf"^{_USE} ", "", then, flags=re.IGNORECASE))
    return {"when": {"run": chances}, "unless_earlier": excuses} if chances else None


def _done(phrase: str) -> list[Data]:
    """All that must have come earlier."""
    verb, _, rest = phrase.partition(" ")
    if re.fullmatch("updat(?:e|ing)|add(?:ing)?|create|include|edit", verb, re.IGNORECASE):
        return [{"write": glob} for glob in globs_in(rest)] if " or " not in rest else []
    said_to_run = verb.lower() in ("run", "running")
    phrase = rest if said_to_run else phrase
    if re.fullmatch(r"(?:all )?(?:the )?(?:unit |full )?(?:tests|test suite)", phrase, re.IGNORECASE):
        return [{"run": TEST_RUNS}] if said_to_run else []
    runs = commands_in(phrase.replace(" && ", "` and `"), said_to_run=said_to_run)
    return [{"run": runs}] if runs and " or " in phrase else [{"run": run} for run in runs]


_LIMIT = (
    r"(?:under|below|shorter than|less than|fewer than|to|within|at most|to at most|max) (?P<limit>\d[\d,]{0,7}) lines"
)


@_form(
    rf"(?:keep|limit) (?P<files>.+?) {_LIMIT}(?: (?:long|each|max))?(?:, \w+ing .*)?",
    rf"(?P<files>.+?) (?:must |should )?(?:stay|be|remain) {_LIMIT}",
    r"(?P<files>.+?) (?:must|should|may) (?:not|never) (?:exceed|be longer than|go over) (?P<limit>\d[\d,]{0,7}) lines",
    r"no (?P<files>.+?) (?:over|longer than) (?P<limit>\d[\d,]{0,7}) lines",
)
def _short_files(files: str, limit: str) -> Data | None:
    files = re.sub(r"^all ", "", files, flags=re.IGNORECASE)
    is_any = re.fullmatch(r"(?:each |every )?files?", files, re.IGNORECASE)
    globs = ["**"] if is_any else globs_in(files)
    return {"when": {"write": globs}, "broken_if": {"lines_over": int(limit.replace(",", ""))}} if globs else None


_EDIT = r"(?:(?:hand-|manually |directly )?(?:edit|modify|touch|overwrite)(?:ing)?|chang(?:e|ing)|writ(?:e|ing) to)"


@_form(rf"{_NOT} {_EDIT}(?: or {_EDIT})? (?P<files>.+)", r"leave (?P<files>.+) (?:alone|untouched)")
def _hands_off(files: str) -> Data | None:
    return {"broken_if": {"write": globs}} if (globs := globs_in(files)) else None


@_form(rf"{_NOT} (?:delet|remov)(?:e|ing) (?P<files>.+)")
def _never_deleted(files: str) -> Data | None:
    return {"broken_if": {"delete": globs}} if (globs := globs_in(files)) else None


@_form(rf"{_NOT} (?:commit(?:ting)?|check in) (?P<files>.+?)(?: to git)?")
def _never_committed(files: str) -> Data | None:
    return {"when": {"run": "git commit"}, "broken_if": {"commits": globs}} if (globs := globs_in(files)) else None


@_form(rf"{_NOT} (?:{_USE} )?(?P<wrong>.+?) {_ASKED}")
def _only_if_asked(wrong: str) -> Data | None:
    ways = commands_in(wrong)
    verbs = dict.fromkeys(re.sub(r"^(?:git|gh pr|gh) ", "", way).split()[0] for way in ways)
    if not ways or not all(map(str.isalpha, verbs)):
        return None
    words = "|".join("pr|pull request" if verb == "create" else verb for verb in verbs)
    return {"when": {"run": ways}, "broken_if": {"not": {"said": rf"(?i)(?P<a_request_for_it>\b(?:{words})\b)"}}}


@_form(
    rf"{_NOT} (?P<verb>{_USE} )?(?P<wrong>.+)",
    r"(?P<wrong>.+?) (?:is|are) (?:forbidden|banned|not allowed|prohibited)(?P<verb>)",
)
def _never_run(wrong: str, verb: str | None) -> Data | None:
    ways = commands_in(wrong, said_to_run=(verb or "").lower().startswith(("run", "execute")))
    # A bare "don't commit" or "stop docker" is about the moment.
    if {"git commit", "git push", "gh pr create"} & set(ways):
        return None
    is_bare = not verb and any(way.startswith("*") or way == wrong.lower().partition(" ")[0] for way in ways)
    return {"broken_if": _running(ways)} if ways and not is_bare else None
