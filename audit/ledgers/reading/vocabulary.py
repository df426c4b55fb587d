"""The few words that structure alone cannot stand in for. A label that repeats in a file counts in any language."""

import re

_COLLECTIONS = r"""
    lessons|learnings|pitfalls|gotchas|practices|mistakes|takeaways|insights|tips|rules|patterns|errors|corrections
    |decisions|entries|notes|findings|discoveries|caveats|traps|quirks|conventions|principles|requests
    |retrospectives?|log|journal
    |(?:what|things)\s(?:we\s|i\s)?(?:went\s(?:well|wrong)|worked(?:\swell)?|did\s?n.?t\swork|failed|learned|to\savoid)
    |lektionen|erkenntnisse|fallstricke|lecciones|aprendizajes|leçons|apprentissages|pièges|lições|aprendizados|lezioni
    |уроки|выводы|ошибки
"""
_UNSPACED_COLLECTIONS = "教训|教訓|经验|踩坑|陷阱|最佳实践|学び|知見|교훈"
_FILLERS = r"""
    and|the|our|my|key|top|best|common|general|known|recent|active|project|learned|learnt|discovered|to|avoid|feature
    |aprendidas|apprises|gelernte
"""
_COLLECTION = re.compile(
    rf"\b(?:{_COLLECTIONS})\b(?:$|\s(?:learn|discov|to\b|from\b|for\b|and\b|that\b|apr|app))|{_UNSPACED_COLLECTIONS}",
    re.VERBOSE,
)
_GENERIC = re.compile(rf"(?:(?:{_COLLECTIONS}|{_FILLERS})\b\s?|{_UNSPACED_COLLECTIONS})+", re.VERBOSE)

_PART = re.compile(
    r"""(?:the\s|root\s|suggested\s|key\s|permanent\s|related\s|failure\s|next\s)?
    (?:(?:summary|details?|context|problems?|issues?|symptoms?|causes?|diagnosis|insight|fix(?:es)?|solutions?
    |resolution|workaround|action|recommendations?|verification|rollback|metadata|error|failure|mode|impact|results?
    |outcome|evidence|examples?|lessons?|learning|takeaways?|prevention|rule|mistake|trigger|expected|actual|why|date
    |logged|status|priority|severity|area|category|tags|files|source|pattern|situation|background|docs|references
    |correction|bad|good|wrong|right|before|after|time|note|applied|added|learned|signal|detection|from|audit
    |what\s(?:happened|broke|went\swrong|(?:we|i)\slearned)|how\sto\s(?:apply|avoid|fix|prevent)(?:\sit)?
    |problema|solución|solução|causa|problème|ursache|lösung|проблема|причина|решение
    |问题|原因|根因|解决|方案|解决方案|现象|教训|修复|背景|問題|対策|解決策|문제|원인|해결)\s?)+""",
    re.VERBOSE,
)
_NOT_LESSONS = re.compile(
    r"""(?:table\sof\s)?contents|(?:quick\s)?index|toc|(?:project\s)?overview|introduction|about(?:\sthis\s\w+)?|purpose
    |(?:core\s|system\s)?architecture(?:\soverview|\shigh\slevel)?|tech(?:nology)?\sstack(?:\s\w+){0,2}|usage
    |(?:entry\s|lesson\s|log\s)?(?:format|template)(?:\s(?:for|reference|entry|minimal)\b.*)?|legend
    |how\sto\s(?:use|add|write|update)(?:\s(?:this|an?|new)\s(?:file|doc\w*|log|entry|entries|lessons?))?
    |(?:summary\s)?statistics|references|resources|links|see\salso|next\ssteps|todo|roadmap|changelog|licen[cs]e
    |status\sdefinitions|目录|格式|模板""",
    re.VERBOSE,
)
_PERIOD = re.compile(
    r"\b(?:retro\w*|sprint|iteration|milestone|phase|release|session|week|month|quarter|q[1-4]|day \d+|v\d+)\b"
)
_PROGRESS = re.compile(
    r"(?:what (?:we |i |was )?)?(?:landed|shipped|done|did|built|delivered|completed|accomplished)\b.*"
    r"|changes|(?:related |changed )?files(?: \w+)?|commits|attendees|participants|context|summary|goals?"
)
_PLACEHOLDER = re.compile(
    r"\W*(?:(?:none|nothing|no\s[\w\s]{1,30}?)\s(?:yet|so\sfar)\b.{0,100}|none|empty|tbd|todo|n/a|暂无.{0,20})?\W*",
    re.IGNORECASE | re.DOTALL,
)
_TEMPLATE = re.compile(r"YYYY-?MM-?DD|^\[[A-Za-z ]+\]$|^<[^<>]+>$|^\{[^{}]+\}$")
_ABOUT_THE_FILE = re.compile(
    r"\bthis (?:file|document|log)\b|\bappend|\bnewest\b|\bformat\b|\bentr(?:y|ies)\b|\bcaptured?\b", re.IGNORECASE
)


def plain(title: str) -> str:
    """Lower-case words, with no number in front and no marks."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"^\W*\d+[.)]", "", title.casefold())))


def names_collection(title: str) -> bool:
    """Such as "Docker gotchas": what stands below it is several lessons."""
    words = plain(re.split(r"[(（]|\s[-–—]+\s", title)[0])
    return len(words.split()) <= 6 and bool(_COLLECTION.search(words))


def is_generic(title: str) -> bool:
    """Such as "Lessons learned": it says nothing of any one lesson."""
    return len(title) < 80 and bool(_GENERIC.fullmatch(plain(title)))


def names_part(title: str) -> bool:
    """Such as "Root cause": one part of one lesson."""
    return len(title) < 120 and bool(_PART.fullmatch(plain(re.split(r"[(（]", title)[0])))


def names_other_matter(title: str) -> bool:
    return bool(_NOT_LESSONS.fullmatch(plain(title)) or is_template(title))


def names_period(title: str) -> bool:
    """Such as "Sprint 4": it says when, and not what was learned."""
    words = plain(title)
    return len(words.split()) <= 6 and bool(_PERIOD.search(words))


def names_progress(label: str) -> bool:
    """Such as "What shipped": its list is no lessons."""
    return bool(_PROGRESS.fullmatch(plain(label))) or names_other_matter(label)


def is_template(text: str) -> bool:
    return len(text) < 100 and bool(_TEMPLATE.search(text)) and not re.search(r"\w+ \w+ `?YYYY", text)


def is_placeholder(text: str) -> bool:
    return len(text) < 200 and bool(_PLACEHOLDER.fullmatch(text))


def is_about_the_file(text: str) -> bool:
    return bool(_ABOUT_THE_FILE.search(text))
