"""Fits the local judge: python -m training DATA [--held-out FOLDER [--without OWNER...]]

Needs the `train` extra. With no option it fits on all of DATA and replaces the shipped weights.
"""

import argparse
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from tracker.judges.local.features import structure, terms
from tracker.judges.local.scoring import ENCODER_FILE, encoder_logits, signals, word_logit
from tracker.wording import weights
from training import encoder, libraries, linear, router
from training.messages import TRAINING_OWNERS, WRITTEN, Example, real_examples, written_examples
from training.sentences import fit_sentences
from training.sketches import fit_sketches

PARTS = ("messages", "wording", "routing")


def folds(examples: Sequence[Example]) -> Iterator[tuple[str, list[Example], list[Example]]]:
    """Each training owner against the other ones, then any further owners against all of those."""
    side = [example for example in examples if example.owner in TRAINING_OWNERS]
    for owner in sorted({example.owner for example in side}):
        yield f"without-{owner}", [e for e in side if e.owner != owner], [e for e in side if e.owner == owner]
    if rest := [example for example in examples if example.owner not in TRAINING_OWNERS]:
        yield "training-side", side, rest


def fit_blends(examples: Sequence[Example], checkpoints: Path | None) -> dict[str, dict[str, float]]:
    unseen: list[Example] = []
    both, words_only = [], []
    for name, seen, held in folds(examples):
        words = linear.fit_word_models(seen)["lasting"]
        outputs = encoder.predict(encoder.fitted_on(seen, name, checkpoints), held)
        unseen += held
        for example, output in zip(held, outputs, strict=True):
            logit = word_logit(words, terms(example.case.text))
            both.append(signals(structure(example.case), logit, encoder_logits(output)[0]))
            words_only.append(signals(structure(example.case), logit, None))
    blends = {"both": linear.fit_blend(unseen, both), "words": linear.fit_blend(unseen, words_only)}
    _report(unseen, [sum(blends["both"][name] * value for name, value in row.items()) for row in both])
    return blends


def _report(examples: Sequence[Example], scores: Sequence[float]) -> None:
    for owner in sorted(TRAINING_OWNERS & {example.owner for example in examples}):
        own = np.array([example.owner == owner for example in examples])
        truths = np.array([example.lasting for example in examples])[own]
        print(f"average precision on {owner}, unseen: {average_precision_score(truths, np.array(scores)[own]):.3f}")


def fit_messages(examples: list[Example], out: Path, checkpoints: Path | None) -> None:
    weights.save("blend", fit_blends(examples, checkpoints), out)
    weights.save("words", linear.fit_word_models(examples), out)
    weights.save("sentences", fit_sentences(examples), out)
    only_side = all(example.owner in TRAINING_OWNERS for example in examples)
    model = encoder.fitted_on(examples, "training-side" if only_side else "everything", checkpoints)
    weights.save("tokenizer", model.tokenizer.backend_tokenizer.to_str(), out)
    encoder.export(model, out / ENCODER_FILE)


def fit_rarity(examples: list[Example], data: Path, out: Path) -> None:
    messages = [example.case.text[:400] for example in examples + written_examples()]
    bodies = [card.body[:8000] for cards in libraries.read_libraries(data).values() for card in cards]
    passages = [body[start : start + 400] for body in bodies for start in range(0, len(body), 400)]
    weights.save("rarity", linear.fit_rarity(messages + passages), out)


def fit_routes(examples: list[Example], data: Path, out: Path, held_out: bool) -> None:
    routes = libraries.real_routes(data) + libraries.written_routes() + libraries.routes_from_messages(examples, data)
    choices = router.choices(routes + libraries.stray_habits())
    weights.save("routing", router.fit_routing(choices), out)
    for library in {choice.library for choice in choices} - {WRITTEN} if held_out else ():
        folder = out / f"without-{library}"
        weights.save("routing", router.fit_routing([c for c in choices if c.library != library]), folder)
        for path in out.iterdir():
            if path.is_file() and not path.name.startswith("routing"):
                shutil.copy(path, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="holds messages.jsonl, routing.jsonl and skills/")
    parser.add_argument("--held-out", type=Path, metavar="FOLDER", help="fit a copy for the benchmark, in FOLDER")
    parser.add_argument("--without", nargs="+", metavar="OWNER", help="with --held-out: leave out just these owners")
    parser.add_argument("--only", choices=PARTS, nargs="+", help="fit these parts alone")
    parser.add_argument("--checkpoints", type=Path, metavar="FOLDER", help="keep and reuse fine-tuned encoders here")
    options = parser.parse_args()
    if not (options.data / "messages.jsonl").is_file():
        parser.error(f"there is no messages.jsonl in {options.data}")
    if options.without and not options.held_out:
        parser.error("--without needs --held-out")
    examples, out = real_examples(options.data), options.held_out or weights.SHIPPED
    if options.held_out:
        left_out = options.without or {example.owner for example in examples} - TRAINING_OWNERS
        examples = [example for example in examples if example.owner not in left_out]
        if not out.exists():
            shutil.copytree(weights.SHIPPED, out)
        # Later parts are fitted on what the earlier ones give.
        weights.SHIPPED = out
    parts = options.only or PARTS
    if "messages" in parts:
        fit_messages(examples, out, options.checkpoints)
    if "wording" in parts:
        fit_rarity(examples, options.data, out)
        fit_sketches(examples, out)
    if "routing" in parts:
        fit_routes(examples, options.data, out, bool(options.held_out))


if __name__ == "__main__":
    main()
