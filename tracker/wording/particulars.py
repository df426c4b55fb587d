"""Taking the people and one-off files out of a rule, so that it reads right in the next task."""

import re

from tracker.wording.tokens import word_set

_KINDS = {
    "spreadsheet": "xlsx xls csv tsv ods",
    "document": "docx doc odt pdf rtf",
    "slide deck": "pptx ppt",
    "image": "png jpg jpeg gif webp",
}
_KIND_OF = {extension: kind for kind, extensions in _KINDS.items() for extension in extensions.split()}
# Never source files, scripts or paths: those are what rules are about.
_DOCUMENT = rf"(?<![\w*./@~-])[`\"']?@?(?P<name>[\w./~\\-]*\w\.(?i:{'|'.join(_KIND_OF)}))(?![\w(])[`\"']?"
_ONE_OFF = re.compile(r"(?i)\d{3}|[-_ ]v?\d|\b[qh]\d|final|draft|copy")
_FIRST_NAMES = word_set("""
    aaron adam ahmed aisha alex alice amanda amy ana andrea andrew anna ben bob brian carlos carol charlie chen chris
    dan dana daniel dave david elena emily emma eric fatima greg hannah ivan jack james jane jason jeff jen jennifer
    jessica jim joe john jordan jose josh juan julia karen kate kevin kim laura lee linda lisa luis maria marco marta
    mary matt maya michael mike mohammed nick nina olga omar paul pete peter priya rachel raj rob robert ryan sam sara
    sarah scott sean sofia sophie steve susan thomas tim tom wei yuki
""")
_NAME = "(?:" + "|".join(sorted(name.title() for name in _FIRST_NAMES)) + ")"
_OWNER = rf"(?:(?i:{_NAME})|(?!(?:It|Let|That|There|Here|What|Who|He|She)')[A-Z][a-z]+(?='s \S+\.\w))'s"
_OWNED_DOCUMENT = rf"(?:the )?(?P<owner>{_OWNER} )?{_DOCUMENT}"
_SUBSTITUTIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\[(?:Image|Pasted text)[^\]]*\]\s*", ""),
        (rf"^(?i:for) {_NAME}, |^{_NAME} (?:said|says|asked)(?: that| to)?,? ", ""),
        (rf"^{_NAME} (?:wants|prefers|likes)\b", "Prefer"),
        (rf"\b{_OWNER}(?= )", "the"),
    )
]


def generalised(text: str) -> str:
    """`for Dana's Q3-final.xlsx put totals first` becomes `put totals first`."""
    documents = list(re.finditer(_OWNED_DOCUMENT, text))
    # Two files side by side are the rule itself: `edit source.docx, not export.pdf`.
    if len(documents) == 1:
        text = _without_document(text, documents[0])
    for pattern, replacement in _SUBSTITUTIONS:
        text = pattern.sub(replacement, text)
    return text.strip()


def _without_document(text: str, document: re.Match[str]) -> str:
    before, after = text[: document.start()], text[document.end() :]
    if re.fullmatch(r"(?i)(?:for|in|on|with) ", before) and after.strip(", "):
        return after.lstrip(", ")
    if not document["owner"] and not _ONE_OFF.search(document["name"]):
        return text
    if not after and (setting := re.search(r" (?:for|in|on) $", before)):
        return before[: setting.start()]
    return f"{before}the {_KIND_OF[document['name'].rsplit('.', 1)[1].lower()]}{after}"
