"""Text as the numbered word pieces that the encoder, the embeddings and the sketches all read."""

from functools import cache, lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from tracker.lib.text import storable
from tracker.wording import weights

if TYPE_CHECKING:
    from tokenizers import Tokenizer

START, END = 101, 102
# No model reads further than this.
READ_LENGTH = 1500


def pieces(text: str) -> list[int]:
    return list(chain.from_iterable(map(_pieces_of_word, storable(text[:READ_LENGTH]).split())))


@lru_cache(maxsize=50_000)
def _pieces_of_word(word: str) -> list[int]:
    """No piece spans a space, and most words have been met before."""
    whole = tokenizer().token_to_id(word.lower()) if word.isascii() and word.isalpha() else None
    return tokenizer().encode(word, add_special_tokens=False).ids if whole is None else [whole]


@cache
def tokenizer() -> "Tokenizer":
    from tokenizers import Tokenizer

    loaded = Tokenizer.from_str(weights.load("tokenizer"))
    loaded.no_padding()
    loaded.no_truncation()
    return loaded
