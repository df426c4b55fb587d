"""Tell a claim that a file exists from an example, a placeholder or a file still to be made."""

import re

from audit.garden.markdown import Mention

# Agents replace these with the skill's or the plugin's own folder.
OWN_FOLDER = re.compile(
    r"(?:\$\{?(?:CLAUDE_)?SKILL_(?:DIR|ROOT)\}?|\$\{?CLAUDE_(?:PLUGIN_ROOT|PROJECT_DIR)\}?|\{baseDir\}|<skill[-_]dir>)/"
)
_PATH = re.compile(r"[\w.][\w.+/-]*")
_LOCATION = re.compile(r"(?::\d+(?:[-:]\d+)?|::?[A-Za-z_][\w.:]*(?:\(\))?|#.*)$")
_PLACEHOLDER = re.compile(
    r"\.\.\.|path/to|YYYY|NNN|(?<![A-Za-z])(?:[XYZN]+|NAME|ID)(?![A-Za-z])"
    r"|(?i:(?<![a-z])(?:foo|bar|baz|xxx+|xyz|your|placeholder)(?![a-z])|(?:^|/)(?:my|some)[-_]"
    r"|[-_]name(?:/|\.|$)|(?:^|/)(?:file|filename|name|example|url|link)(?:\.\w+)?$)"
)
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)[.!?;](?:\s|$)")
_ILLUSTRATES = re.compile(
    r"\b(?:e\.g|for (?:example|instance)|such as|(?:something|files?|paths?|names?) like|like ``|imagine|suppose)"
    r"|\blike\s*$|\b(?:examples?|good|bad|wrong)\s*:|[❌✅]"
    r"|\b(?:a typical|typically|usually|optionally)\b"
    r"|\b(?:common|usual|possible|likely) (?:locations?|places|paths|names)\b",
    re.IGNORECASE,
)
_ILLUSTRATES_LINK = re.compile(r"\b(?:e\.g\.?|for (?:example|instance)|such as|something like)\W*$", re.IGNORECASE)
_STOCK_LABELS = frozenset({"text", "link", "link text", "title", "label", "alt", "alt text", "description"})
_AND_SO_ON = re.compile(r"(?:,? (?:or |and )?``)*,? (?:etc\b|and so on|…|\.\.\.)")
_OF_ANOTHER_PROJECT = re.compile(
    r"\b(?:(?:project|repo|repository|user|app|codebase)['’]s|their|your) (?:own |existing )?(?:``,? (?:or |and )?)*$"
    r"|\b(?:look(?:s|ing)? for|check(?:s|ing)? for|search(?:es)? for|try) (?:an? )?(?:``,? (?:or |and )?)*$",
    re.IGNORECASE,
)
_EXAMPLE_SECTION = re.compile(r"^\W*(?:an? |good |bad |worked )?examples?\b|\banti-?patterns?\b", re.IGNORECASE)
_READS = r"see|read|run|runs|load|consult|follow|execute|refer to|based on|from|using|with|via|per"
_MAKES = (
    r"creat(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|sav(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|outputs?|produces?|emits?"
    r"|add|adds|put|place|stor(?:e|es|ed)|scaffolds?|mkdir|touch|new file"
    r"|(?:go|goes|lands?|ends? up) (?:in|into|at|under)|(?:name|call) (?:it|them|the file)"
    r"|(?:copy|move|extract|append|split)\b.*\b(?:in)?to"
    r"|formerly|previously|legacy|removed|deleted|renamed(?: from)?|no longer|used to|instead of|there is no"
)
_LAST_VERB = re.compile(rf"\b(?:(?P<makes>{_MAKES})|{_READS})\b", re.IGNORECASE)
_MAY_BE_ABSENT = re.compile(
    r"\b(?:if|when|unless|whether)\b[^.]{0,80}\b(?:exists?|present|available|missing|absent|has one|have one)\b"
    r"|\bif\b[^.,]{0,60}\b(?:has|have|contains?|there is|there's) (?:an? )?``"
    r"|\b(?:may|might|can|could) (?:also )?(?:contain|have|exist|include)\b"
    r"|\(optional\)|\bgit-?ignored\b|\bnot (?:committed|checked in)\b|\b(?:does not|doesn't|no longer) exists?\b"
    r"|\bin (?:the user's|your|their|the target) (?:own )?(?:project|repo|repository|codebase|app)\b",
    re.IGNORECASE,
)
_MADE_LATER = re.compile(
    r"\W*(?:(?:is|are|was|were|will be|gets?|has been) )(?:auto-?|then |now )?"
    r"(?:created|generated|written|removed|deleted|renamed|gone)\b",
    re.IGNORECASE,
)


def paths_in(mention: Mention) -> list[str]:
    """The relative paths that a mention names. A code span may be a command that runs one."""
    if mention.form == "link":
        target = mention.text.partition("#")[0].partition("?")[0]
        local = _is_concrete(target.replace(" ", "-")) and not target.startswith("www.")
        return [target] if local and ("/" in target or "." in target) else []
    words = [_LOCATION.sub("", word.strip("\"'")) for word in mention.text[:500].split()]
    if len(words) > 1:
        # What comes after the program and its script is the user's own input.
        leading = words[:3] if words[1] == "run" else words[:2]
        words = [word for word in leading if "/" in word and words[0] not in ("mkdir", "touch", "rm")][:1]
    return [word for word in words if _is_concrete(word) and ("/" in word or "." in word.lstrip("."))]


def claims_it_exists(mention: Mention, *, portable: bool) -> bool:
    """`portable` is for a text that is read in other people's projects."""
    before = _SENTENCE_END.split(mention.before)[-1]
    if mention.form == "link":
        return not (mention.label.casefold() in _STOCK_LABELS or _ILLUSTRATES_LINK.search(before))
    if mention.form == "import":
        return not _ILLUSTRATES.search(before)
    if _AND_SO_ON.match(mention.after) or (portable and _OF_ANOTHER_PROJECT.search(before)):
        return False
    after = _SENTENCE_END.split(mention.after)[0]
    lead_in = _SENTENCE_END.split(mention.lead_in.rstrip(". "))[-1]
    if _ILLUSTRATES.search(before) or _MAY_BE_ABSENT.search(f"{before}``{after}") or _MADE_LATER.match(after):
        return False
    # In "To create a report, run `x`" the verb nearest to the path decides.
    if verbs := list(_LAST_VERB.finditer(before)):
        return not verbs[-1]["makes"]
    if _ILLUSTRATES.search(lead_in) or _EXAMPLE_SECTION.search(lead_in) or _EXAMPLE_SECTION.search(mention.heading):
        return False
    verbs = list(_LAST_VERB.finditer(lead_in))
    return not (verbs and verbs[-1]["makes"])


def sends_the_reader(mention: Mention) -> bool:
    """Whether the words just before it say to go and read it."""
    return bool(re.search(r"\b(?:see|read|consult|refer to)\W*$", mention.before, re.IGNORECASE))


def _is_concrete(word: str) -> bool:
    path = OWN_FOLDER.sub("", word, count=1)
    return len(path) < 250 and bool(_PATH.fullmatch(path)) and not _PLACEHOLDER.search(path)
