"""What the word model and the final blend see of a message."""

import math
import re
from functools import lru_cache

from tracker.judges.local.gist import gist
from tracker.judges.types import Case
from tracker.wording.activities import activities_in, activity_in
from tracker.wording.imperative import is_order
from tracker.wording.language import is_english
from tracker.wording.phrases import Phrases
from tracker.wording.tokens import fold, sentences, stem, stems, words

# Families of phrases. Each shares one weight, so a rare wording profits from the common ones.
_CUES = Phrases(
    {
        "standing": r"(?<!it )(?<!i )(?:always|never(?! mind))|every time|whenever|each time|by default|as a rule",
        "future": r"from now on|going forward|in (?:the )?future|next time|remember|keep in mind|make a note|memory",
        "repeated": r"i (?:\w+ )?(?:said|told you|asked)|you keep|how many times|you were told|supposed to|we agreed",
        "omission": r"you (?:\w+ )?(?:forgot|missed|didnt|did not|havent|never|left|skipped)|did you|have you",
        "challenge": r"why (?:\w+ )?(?:you|u|we)|whyd|shouldnt|isnt there|dont we|arent we|cant we",
        "ban": r"(?<!i )(?:dont|do not)(?! know| think| see| worry)|stop \w+ing|avoid|no need|no more"
        r"|should not|lets not",
        "duty": r"should|must|make sure|ensure|need to|needs to|have to",
        "taste": r"prefer|id rather|i (?:dont|do not) (?:like|want)|i hate|we (?:use|dont|do not|keep|always|never)",
        "contrast": r"instead|rather than",
        "convention": r"conventions?|patterns?|consistent\w*|standards?|idiomatic|style|guidelines?|rules?|practices?"
        r"|existing|already have|like (?:we|the other)|same (?:as|way)|everywhere|elsewhere|follow\w*",
        "instructions": r"(?:claude|agents|contributing|gemini) md|skill says|instructions",
        "craft": r"duplicat\w+|dry|hard ?cod\w+|magic|reuse|over ?engineer\w*|hack\w*|verbose|jargon|workarounds?"
        r"|fallbacks?|comments?|naming|concise|readable|root cause|backwards?|legacy|emojis?|mocks?|simpl\w+",
        "process": r"commits?|branch|push|prs?|tests?|lint\w*|changelog|docs|readme|worktree|tdd|merge",
        "order": r"before|first|after each|per|as you go|only",
        "exasperation": r"dude|wtf|wth|ugh+|come on|seriously|fuck\w*|damn|stupid|lazy|hell|shit",
        "for_now": r"for now|this time|this once|yet|this one|today|never mind|nevermind",
        "failure": r"still|doesnt work|not working|errors?|fail\w*|broken?|crash\w*|i (?:dont|cant) see",
        "praise": r"perfect|great|nice|thanks|thank you|looks good|awesome|lgtm",
    }
)
# The same families in other languages, so that these borrow the weights learnt from English.
_FOREIGN_CUES = {
    name: re.compile(rf"\b(?:{spaced})\b|{unspaced}")
    for name, (spaced, unspaced) in {
        "standing": (
            "immer|nie|niemals|toujours|jamais|siempre|nunca|sempre|altijd|nooit|zawsze|nigdy|всегда|никогда",
            "必ず|常に|毎回|絶対|原則|始终|始終|总是|一律|每次|永远|永遠|항상|반드시|절대|매번|무조건",
        ),
        "future": (
            "ab jetzt|in zukunft|désormais|a partir de a[hg]ora|recuerda|lembre|впредь|запомни",
            "今後|以降|次から|覚えて|以后|以後|今后|记住|記住|下次|앞으로|다음부터|기억해",
        ),
        "repeated": (
            "gesagt|déjà dit|te dije|já falei|já disse|говорил|просил|сказал",
            "言った|言いました|何度も|说过|說過|说了|강조했|말했|했잖|라니까",
        ),
        "omission": ("vergessen|oublié|olvidaste|esqueceu|забыл", "忘れ|漏れ|忘了|忘记|漏了|빼먹|누락|빠졌"),
        "challenge": (
            "warum hast du|pourquoi tu|por qué has|por que você|зачем ты|почему ты",
            "勝手に|なんで|为什么要|你为什么|你怎么|為什麼要|擅自|마음대로|왜 자꾸|왜 안",
        ),
        "ban": (
            "hör auf|bitte keine?|arrête|évite|no (?:uses|hagas|pongas)|não (?:use|faça)|не (?:надо|нужно|используй)",
            "ないで|やめて|禁止|不要|べきではな|不用|不许|不准|不应|别再|지 ?마|지 ?말|말고|금지",
        ),
        "duty": (
            "muss|müssen|sollte|doit|faut|debes?|deve|должн[аоы]|нужно",
            "べき|ようにして|必须|必須|应该|應該|야 ?[해돼지함]",
        ),
        "contrast": (
            "statt|anstatt|au lieu|en vez|en lugar|em vez|invece|вместо",
            "ではなく|じゃなく|而不是|대신|아니라",
        ),
        "convention": (
            "konvention|convención|padrão|правил\\w*|стандарт\\w*",
            "規約|ルール|統一|既存|规范|規範|规则|统一|现有|复用|规约|컨벤션|규칙|통일|기존|일관",
        ),
        "craft": (
            "kommentare|commentaires|comentarios|хардкод\\w*",
            "ハードコード|コメント|冗長|硬编码|写死|注释|하드코딩|주석|중복",
        ),
        "process": ("коммит\\w*|тест\\w*|ветк\\w*", "コミット|ブランチ|テスト|提交|分支|测试|커밋|브랜치|테스트"),
        "failure": (
            "fehler|erreur|erro|ошибк\\w*|не работает",
            "エラー|動かない|报错|还是不|失败|에러|오류|안 ?[돼되]",
        ),
    }.items()
}
_NOT_CORRECTIVE = {"craft", "process", "order", "for_now", "failure", "praise"}
_TEMPORARY = re.compile(r"(?i)\b(?:for now|for the moment|this once|for today|(?:in|for) this (?:one|run|task|step))\b")
_PROTEST = re.compile(r"(?:no+|nope|wait|stop|wrong|actually|hm+|uh+|um+)\b")


@lru_cache(maxsize=8192)
def terms(text: str) -> set[str]:
    """Words, pairs of words and phrase families."""
    text = gist(text)
    found = words(text)
    stemmed = ["^", *map(stem, found), "?" if text.endswith("?") else "$"]
    spaced = " ".join(found)
    folded = "" if text.isascii() and is_english(text) else fold(text)
    return {
        *stemmed[1:],
        *(f"{a} {b}" for a, b in zip(stemmed, stemmed[1:], strict=False)),
        *(f"<{name}>" for name in _CUES.found_in(spaced)),
        *(f"<{name}>" for name, pattern in _FOREIGN_CUES.items() if folded and pattern.search(folded)),
        # Korean and Russian words carry their grammar at the end.
        *(f"-{word[-2:]}" for word in found if len(word) > 2 and not word.isascii()),
    }


def pushes_back(case: Case) -> bool:
    """Whether anything marks the message as more than a plain request."""
    spaced = " ".join(words(gist(case.text)))
    worded = _PROTEST.match(spaced) or re.search(r"\b(?:not|only|every|again)\b", spaced)
    return bool(worded or case.interrupted or case.rejected_tool or set(_CUES.found_in(spaced)) - _NOT_CORRECTIVE)


def is_temporary(text: str) -> bool:
    """The person says that it holds only for now."""
    return bool(_TEMPORARY.search(gist(text)))


def says_it_lasts(text: str, sentence: str) -> bool:
    """The person has stated a rule: with `always` or the like, or by answering `no` with how things are done."""
    spaced = " ".join(words(sentence))
    convention = (
        sentence == text.strip() and spaced.startswith("no ") and "," in sentence[:4] and not is_order(sentence)
    )
    return convention or "standing" in _CUES.found_in(spaced) or "from now on" in spaced


def structure(case: Case) -> dict[str, float]:
    """Signs from around the words: what the person interrupted or refused, and how they wrote."""
    text = gist(case.text)
    spaced = " ".join(words(text))
    said = set(stems(text))
    reply, activity = case.prev_assistant[-700:].lower(), activity_in(text)
    signs = {
        "interrupted": case.interrupted,
        "refused_tool": case.rejected_tool or case.kind == "rejection",
        "mid_run": case.kind == "queued",
        "answers_question": case.kind == "answer" or case.prev_assistant.rstrip().endswith("?"),
        "after_edit": any(re.match(r"(?i)edit|write|multiedit|apply_patch", tool) for tool in case.prev_tools),
        "after_git": any(re.search(r"git (?:commit|push|add)|gh pr", tool) for tool in case.prev_tools),
        # Taking up the agent's own words is an answer to it; naming work that it left out is a complaint.
        "echoes_agent": 3 * sum(f" {term}" in reply for term in said) / (len(said) + 1),
        "names_other_work": activity is not None and activity not in activities_in(reply),
        "very_short": len(spaced.split()) < 4,
        "long": max(0.0, math.log((len(case.text) + 1) / 300)),
        "shouting": bool(re.search(r"\b[A-Z]{2,} [A-Z']{2,}\b|!!|\?\?", text)),
        "question": text.endswith("?"),
        "protest": bool(_PROTEST.match(spaced)),
        "instruction": any(map(is_order, sentences(text))),
    }
    return {name: float(value) for name, value in signs.items()}
