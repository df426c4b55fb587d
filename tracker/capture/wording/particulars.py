"""Taking the people and one-off files out of a rule, so that it reads right in the next task."""

import re

from tracker.capture.wording.tokens import word_set

_KINDS = {
    "spreadsheet": "xlsx xls csv tsv ods",
    "document": "docx doc odt pdf md mdx rst txt tex",
    "slide deck": "pptx ppt",
    "image": "png jpg jpeg gif svg webp",
    "file": "py js jsx ts tsx go rs rb java kt swift c h cpp cs php sh sql html css vue json jsonl yml yaml toml log",
}
_KIND_OF = {extension: kind for kind, extensions in _KINDS.items() for extension in extensions.split()}
_FILE = rf"(?<![\w*./@~-])[`\"']?@?([\w./~\\-]*\w\.({'|'.join(_KIND_OF)}))(?![\w(])(?::\d+)?[`\"']?"
# Files that play the same part in every task, and libraries named like files.
_STANDING = re.compile(
    r"[A-Z_]{4,}\.\w+|(?i:readme|changelog|package|package-lock|pnpm-lock|pyproject|cargo|tsconfig|requirements|setup|robots"
    r"|settings|config|conftest|manage|__init__|index|main|mod|lib|utils|types|constants|schema|openapi|docker-compose"
    r"|compose|mise|node|next|vue|three|chart|d3|console|\w+\.config|\.\w+)\.\w+"
)
_ONE_OFF = re.compile(r"(?i)\d{3}|[-_ ]v?\d|final|draft|copy|te?mp\b|scratch")
_FIRST_NAMES = word_set("""
    aaron adam ahmed aisha alex alice amanda amy ana andrea andrew anna ben bob brian carlos carol charlie chen chris
    dan dana daniel dave david elena emily emma eric fatima greg hannah ivan jack james jane jason jeff jen jennifer
    jessica jim joe john jordan jose josh juan julia karen kate kevin kim laura lee linda lisa luis maria marco marta
    mary matt maya michael mike mohammed nick nina olga omar paul pete peter priya rachel raj rob robert ryan sam sara
    sarah scott sean sofia sophie steve susan thomas tim tom wei yuki
""")
_NAME = "(?:" + "|".join(sorted(name.title() for name in _FIRST_NAMES)) + ")"
_OWNER = rf"(?:(?i:{_NAME})|(?!(?:It|Let|That|There|Here|What|Who|He|She)')[A-Z][a-z]+(?='s \S+\.\w))'s"
_SETTING = rf"(?i:for|in|on|with) (?:the )?(?:{_OWNER} )?{_FILE},?"
_SUBSTITUTIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"https?://\S*[^\s.,;)]/(?:pull|issues|commit|runs|blob)/\S*[^\s.,;)]", "the link"),
        (r"\[(?:Image|Pasted text)[^\]]*\]\s*", ""),
        (r"(?:/home|/Users|/tmp)/\S*[^\s.,;)]", "the path"),
        (rf"^(?i:for) {_NAME},? |^{_NAME} (?:said|says|asked)(?: that| to)?,? ", ""),
        (rf"^{_NAME} (?:wants|prefers|likes|needs)\b", "Prefer"),
        (rf"^(?i:for|in|on) {_OWNER} \w+,? ", ""),
        (rf"\b{_OWNER}(?= )", "the"),
        (rf"\b{_NAME}(?: [A-Z][a-z]+)?\b(?![./-]\w)", "the person concerned"),
        (r"\b(?i:the|this) the\b", "the"),
    )
]


def generalised(text: str) -> str:
    """`for Dana's Q3-final.xlsx put totals first` becomes `put totals first`."""
    # Two files side by side are the rule itself: `edit schema.sql, not dump.sql`.
    if len(re.findall(_FILE, text)) == 1 and not _STANDING.fullmatch(name := _name(text)):
        text = re.sub(rf"^{_SETTING}\s+", "", text)
        kind = _KIND_OF[name.rsplit(".", 1)[1]]
        # Source files and pages stay, as rules are often about them: `never edit routes.gen.ts`.
        if kind != "file" and not name.endswith(".md") or _ONE_OFF.search(name):
            text = re.sub(rf"\s{_SETTING}$", "", text)
            text = re.sub(rf"{_FILE}(?: file\b)?", f"the {kind}", text)
    for pattern, replacement in _SUBSTITUTIONS:
        text = pattern.sub(replacement, text)
    return re.sub(r"(?<!\S)@(?=[\w.-]+\.\w|[\w.-]+/\S*[./])", "", text).strip()


def _name(text: str) -> str:
    return re.findall(_FILE, text)[0][0].rsplit("/", 1)[-1]
