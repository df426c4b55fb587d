import huggingface_hub
import numpy as np
import pytest

from tracker.wording import embedding
from tracker.wording.pieces import pieces, tokenizer
from tracker.wording.sketches import sketch


@pytest.fixture
def reloaded(monkeypatch):
    monkeypatch.setattr(embedding, "_load", embedding._load.__wrapped__)


def test_vectors_have_unit_length_whatever_the_text(embeddings):
    vectors = embedding.embed(["use pnpm", "", "\ud800", "word " * 50_000])
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_a_vector_does_not_depend_on_its_batch(embeddings):
    alone = embedding.embed(["sort the imports"])[0]
    embedding._vectors.clear()
    among = embedding.embed([*(f"another much longer text, number {n}" for n in range(9)), "sort the imports"])[-1]
    assert (alone == among).all()


def test_the_cache_is_bounded(embeddings, monkeypatch):
    monkeypatch.setattr(embedding, "CACHED_VECTORS", 2)
    assert len(embedding.embed(["a", "b", "c", "d"])) == 4
    assert len(embedding._vectors) == 2


def test_a_cached_model_makes_no_network_call(embeddings, reloaded, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", None)
    assert embedding.unavailable_reason() is None


def test_a_failed_download_gives_none_and_the_cause(reloaded, monkeypatch):
    def unreachable(*arguments, **options):
        raise OSError("no route to host")

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *arguments, **options: None)
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", unreachable)
    assert embedding.embed(["use pnpm"]) is None
    assert "no route to host" in embedding.unavailable_reason()


def test_sketches_tell_subjects_apart_and_take_any_text():
    rows = sketch(["run the unit tests", "did the test suite pass?", "paint the button blue", "", "\ud800", "日本語"])
    assert rows[0] @ rows[1] > rows[0] @ rows[2] + 0.3
    assert np.allclose(np.linalg.norm(rows[:3], axis=1), 1, atol=1e-5) and not rows[3].any()


def test_texts_embedded_together_keep_their_order_and_meaning(embeddings):
    texts = ["use pnpm", "never push to main on a friday", "use yarn", "", "run the tests", "word " * 5_000]
    assert ((embedding.begin_embedding(texts)() * embedding.embed(texts)).sum(axis=1) > 0.97).all()


def test_pieces_read_word_by_word_are_the_tokenizers_own():
    text = "Don't RUN `pytest -k café`,\tunhyphenatedly\u00a0in 日本語 [SEP] or src/app.py… UNK"
    assert pieces(text) == tokenizer().encode(text, add_special_tokens=False).ids
