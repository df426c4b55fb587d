"""Teaches an encoder of half the depth, and so half the cost, to read as the fine-tuned one does."""

import copy
import random
from collections.abc import Sequence
from pathlib import Path

import torch

from tracker.judges.types import Case
from tracker.wording.tokens import sentences
from training import encoder
from training.encoder import Classifier
from training.messages import Example, contrasts, curriculum

# Each kept layer learns to do its own work and the next one's.
KEPT_LAYERS = (0, 2, 4)
LAYER_WEIGHTS, VERDICT_WEIGHT = (0.3, 0.3, 1.0), 0.2
LEARNING_RATE = 4e-4
# Passes over the examples, and the texts of each unlabelled kind that are read beside them.
PASSES, UNLABELLED = 3, 5_000


def distilled(
    teacher: Classifier, real: Sequence[Example], documents: Sequence[str], name: str, checkpoints: Path | None
) -> Classifier:
    student = copy.deepcopy(teacher)
    student.body.encoder.layer = torch.nn.ModuleList(student.body.encoder.layer[depth] for depth in KEPT_LAYERS)
    with encoder.checkpoint(student, f"{name}-student", checkpoints) as restored:
        if not restored:
            _teach(student, teacher, _lessons(real, documents))
    return student


def _lessons(real: Sequence[Example], documents: Sequence[str]) -> list[Example]:
    """No label is needed, and the examples alone lack most of the words that other people use."""
    chance = random.Random(0)
    examples = curriculum(real, splices=400) + contrasts()
    said = _sentences([example.case.text for example in examples], most=6)
    written, replied = _sentences(documents), _sentences([example.case.prev_assistant for example in real])
    vocabulary = sorted({word for text in said + written + replied for word in text.split() if word.isalpha()})

    def reworded(text: str) -> str:
        words = text.split()[:45]
        return " ".join(chance.choice(vocabulary) if len(w) > 4 and chance.random() < 0.2 else w for w in words)

    texts = [reworded(example.case.text) for example in chance.choices(examples, k=2 * UNLABELLED)]
    texts += [" ".join(chance.sample(said, 2)) for _ in range(UNLABELLED)]
    texts += [text for kind in (written, replied) for text in chance.sample(kind, min(len(kind), UNLABELLED))]
    return PASSES * examples + [Example(Case(text), "none") for text in texts]


def _sentences(texts: Sequence[str], most: int | None = None) -> list[str]:
    return [sentence for text in texts for sentence in sentences(text)[:most] if 20 < len(sentence) < 180]


def _teach(student: Classifier, teacher: Classifier, lessons: Sequence[Example]) -> None:
    def loss(ids: torch.Tensor, _: list[Example]) -> torch.Tensor:
        with torch.no_grad():
            taught = teacher.states(ids)
            verdicts = teacher.logits(taught[-1], ids)
        states = student.states(ids)
        lost = VERDICT_WEIGHT * (student.logits(states[-1], ids) - verdicts).square().mean()
        for weight, state, depth in zip(LAYER_WEIGHTS, states, KEPT_LAYERS, strict=True):
            lost = lost + weight * (state - taught[depth + 1])[ids != 0].square().mean() / taught[depth + 1].var()
        return lost

    learning = [weight for weight in student.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(learning, lr=LEARNING_RATE, fused=True)
    encoder.descend(student, lessons, loss, optimizer, epochs=1, chance=random.Random(1))
