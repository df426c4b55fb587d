"""Fine-tunes all-MiniLM-L6-v2 to label a message, and exports it as an int8 ONNX file."""

import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from tracker.judges.local.gist import gist
from tracker.judges.local.scoring import MAX_TOKENS
from training.messages import LABELS, WRITTEN, Example, contrasts, curriculum

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 16
EPOCHS = 2
LEARNING_RATE = 1.5e-4
# Each layer down learns this much more slowly.
LAYER_DECAY = 0.8
WORD_DROPOUT = 0.08
LASTING_WEIGHT = 2.0
WRITTEN_WEIGHT = 0.7
# Three times as fast where the processor has it, and far slower where it is emulated.
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Classifier(torch.nn.Module):
    """For each token, a logit for each label and one for `general`. Their mean is the message's."""

    def __init__(self) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(BASE, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
        # Words seen a few times in one person's messages would only be memorised.
        self.body.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.body.config.hidden_size, len(LABELS) + 1)
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)

    def forward(self, input_ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        hidden = self.body.embeddings(input_ids=input_ids)
        for layer in self.body.encoder.layer:
            hidden = layer(hidden, None if mask is None else mask[:, None, None, :])
        return self.head(hidden)

    def tokens(self, examples: Sequence[Example]) -> list[list[int]]:
        texts = [gist(example.case.text) for example in examples]
        return self.tokenizer(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]

    def logits(self, rows: list[list[int]]) -> torch.Tensor:
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
        mask = ids != 0
        return (self(ids, mask) * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


def fitted_on(real: Sequence[Example], name: str, checkpoints: Path | None) -> Classifier:
    """Two passes over everything, then a short and gentle one that adds the contrasts."""
    torch.manual_seed(0)
    model = Classifier()
    everything = curriculum(real, splices=400)
    finishing = 2 * contrasts() + random.Random(0).sample(everything, 800)
    for stage, examples, epochs, pace in ((name, everything, EPOCHS, 1.0), (f"{name}-finished", finishing, 1, 0.3)):
        saved = checkpoints / f"{stage}.pt" if checkpoints else None
        if saved and saved.exists():
            model.load_state_dict(torch.load(saved, weights_only=True))
            continue
        print(f"fine-tuning: {stage}", flush=True)
        fine_tune(model.train(), examples, epochs, pace)
        if saved:
            saved.parent.mkdir(parents=True, exist_ok=True)
            torch.save(model.state_dict(), saved)
    return model.eval()


def fine_tune(model: Classifier, examples: Sequence[Example], epochs: int, pace: float) -> None:
    chance = random.Random(0)
    rows = model.tokens(examples)
    batches = [batch for _ in range(epochs) for batch in _batches(rows, chance)]
    optimizer = _optimizer(model)
    warm_up = len(batches) / 12
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: pace * min((step + 1) / warm_up, (len(batches) - step) / (len(batches) - warm_up))
    )
    for batch in batches:
        with torch.autocast("cpu", enabled=_HAS_BFLOAT16):
            logits = model.logits([_with_words_dropped(rows[index], chance) for index in batch])
        _loss(logits.float(), [examples[index] for index in batch]).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def predict(model: Classifier, examples: Sequence[Example]) -> np.ndarray:
    rows = model.tokens(examples)
    result = np.zeros((len(rows), len(LABELS) + 1), dtype=np.float32)
    with torch.inference_mode():
        for batch in _batches(rows, random.Random(0)):
            result[batch] = model.logits([rows[index] for index in batch]).numpy()
    return result


def _batches(rows: list[list[int]], chance: random.Random) -> list[list[int]]:
    """Shuffled batches of about one length, since padding costs as much as text."""
    order = sorted(range(len(rows)), key=lambda index: len(rows[index]) * chance.uniform(0.85, 1.15))
    batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    chance.shuffle(batches)
    return batches


def _with_words_dropped(row: list[int], chance: random.Random) -> list[int]:
    return [row[0], *(token for token in row[1:-1] if len(row) < 10 or chance.random() > WORD_DROPOUT), row[-1]]


def _optimizer(model: Classifier) -> torch.optim.Optimizer:
    groups = [
        {"params": layer.parameters(), "lr": LEARNING_RATE * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(model.body.encoder.layer))
    ]
    return torch.optim.AdamW([*groups, {"params": model.head.parameters(), "lr": 1e-3}], fused=True)


def _loss(logits: torch.Tensor, examples: list[Example]) -> torch.Tensor:
    targets = torch.tensor([_target(example) for example in examples])
    lasting = torch.tensor([float(example.lasting) for example in examples])
    weights = torch.tensor([WRITTEN_WEIGHT if example.owner == WRITTEN else 1.0 for example in examples])
    labels = torch.nn.functional.cross_entropy(logits[:, :-1], targets, reduction="none")
    scope = torch.nn.functional.binary_cross_entropy_with_logits(
        logits[:, -1], torch.tensor([float(example.general) for example in examples]), reduction="none"
    )
    return (weights * (labels * (1 + (LASTING_WEIGHT - 1) * lasting) + 0.5 * scope * lasting)).mean()


def _target(example: Example) -> list[float]:
    """A judgement call is only mostly lasting."""
    if example.lasting and not example.sure:
        return [0.1, 0.1, 0.8]
    return [0.96 if label == example.label else 0.02 for label in LABELS]


def export(model: Classifier, path: Path) -> None:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder) / "full.onnx"
        torch.onnx.export(
            model,
            (torch.tensor([[101, 2224, 2009, 102]]),),
            str(full),
            input_names=["input_ids"],
            output_names=["logits"],
            dynamic_axes={"input_ids": {1: "tokens"}, "logits": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        # The reduced range keeps x86 processors without VNNI from saturating, so every machine gives the same scores.
        quantize_dynamic(full, path, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
