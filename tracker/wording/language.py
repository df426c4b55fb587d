"""Whether a message is in English, the one language that the encoder reads."""

import re
from functools import lru_cache

from tracker.lib.markdown import without_code
from tracker.wording.tokens import STOP_WORDS, UNSPACED, word_set, words

_NOT_PROSE = re.compile(r"`[^`\n]*`|\"[^\"\n]*\"|(?<!\S)\S*(?:[/_@=\\]|\w\.\w)\S*", re.ASCII)
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-Z\u00aa-\u024f\u1e00-\u1eff]")
_DENSE_SCRIPT = re.compile(f"[{UNSPACED}\uac00-\ud7af]")
# Common in German, French, Spanish, Portuguese, Italian, Dutch, Nordic, Slavic, Turkish and Indonesian; not in English.
FOREIGN_WORDS = word_set("""
    nein nicht nie niemals immer bitte und oder aber ist sind das der dem ein eine einen kein keine ich wir du mit statt
    auf für von zu auch noch schon wieder mach mache benutze verwende nutze nimm warum wie bei nach vor sondern falsch
    danke weiter kannst soll muss hier nur alle jetzt doch dann wenn zuerst lieber ohne bleiben schreiben
    pas les une est dans pour avec que qui je tu nous vous ne jamais toujours utilise fais faut mais oui sur cest merci
    ce cette au du lieu et le la des il de en plutôt ça
    el los las una por para con siempre nunca usa usar vez pero esto esta hay hacer haz puedes gracias sí aquí como del
    não sim você uma com em ao isso sempre faça pode também mais usamos utiliza lugar mejor
    ya sigue sin mismo ahora bien también debe quiero fazer ainda mesmo obrigado ficou está deu agora quero arquivos
    ancora stesso funziona grazie aggiungi puoi che di gli della sono questo perché invece mai fare anche
    nee niet altijd nooit gebruik het een geen voor maar inte alltid aldrig och använd ikke altid alltid bruk brug nej
    zawsze nigdy użyj używaj zamiast jest się tak proszę vždy nikdy použij místo
    hayır evet yerine kullan için değil bir lütfen asla jangan tidak yang dengan untuk selalu pakai tolong bukan
    không dùng hãy nahi karo mein hai
""")
# English words that other languages share say nothing either way.
_ENGLISH = STOP_WORDS - word_set("a no me in so was will an do as am also i on use is we to her of ok okay for die")


@lru_cache(maxsize=20_000)
def is_english(text: str) -> bool:
    """Code, paths and quoted strings do not count; with no sign either way, a text is taken as English."""
    if text.isascii() and FOREIGN_WORDS.isdisjoint(words(text[:1500])):
        return True
    prose = _NOT_PROSE.sub(" ", without_code(text[:1500]))
    found = words(prose)
    english = sum(word in _ENGLISH for word in found)
    # A character of Chinese, Japanese or Korean says about as much as three letters.
    other_script = len(_OTHER_SCRIPT.findall(prose)) + 2 * len(_DENSE_SCRIPT.findall(prose))
    if other_script >= 3 and other_script / 4 > english:
        return False
    accented = sum(not word.isascii() and len(word) > 1 and word not in FOREIGN_WORDS for word in found)
    foreign = sum(word in FOREIGN_WORDS for word in found) + accented / 2
    return foreign <= english or foreign < (2 if english else 1)
