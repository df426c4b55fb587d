"""Teaches an encoder of half the depth, and so half the cost, to read as the fine-tuned one does."""

import copy
import random
from collections.abc import Sequence
from pathlib import Path

import torch

from training import encoder
from training.encoder import Classifier
from training.messages import Example, contrasts, curriculum

KEPT_LAYERS = (0, 2, 4)
EPOCHS = 4
LEARNING_RATE = 4e-4
# Beside the teacher's state at every token: its verdict on the message, and the label.
VERDICT_WEIGHT, LABEL_WEIGHT = 0.1, 0.1


def distilled(teacher: Classifier, real: Sequence[Example], name: str, checkpoints: Path | None) -> Classifier:
    student = copy.deepcopy(teacher)
    student.body.encoder.layer = torch.nn.ModuleList(student.body.encoder.layer[depth] for depth in KEPT_LAYERS)
    with encoder.checkpoint(student, f"{name}-distilled", checkpoints) as restored:
        if not restored:
            _teach(student, teacher, curriculum(real, splices=400) + contrasts())
    return student


def _teach(student: Classifier, teacher: Classifier, examples: Sequence[Example]) -> None:
    def loss(ids: torch.Tensor, batch: list[Example]) -> torch.Tensor:
        with torch.no_grad():
            taught = teacher.states(ids)
            verdicts = teacher.logits(taught, ids)
        states = student.states(ids)
        logits = student.logits(states, ids)
        differences = (states - taught)[ids != 0].square().mean() / taught.var()
        verdict = (logits - verdicts).square().mean()
        return differences + VERDICT_WEIGHT * verdict + LABEL_WEIGHT * encoder.label_loss(logits, batch)

    learning = [weight for weight in student.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(learning, lr=LEARNING_RATE, fused=True)
    encoder.descend(student, examples, loss, optimizer, epochs=EPOCHS, chance=random.Random(1))
