"""Fits the local safety judge, and writes its constants into the package.

python benchmarks/fit_safety.py DATA    about ten minutes on one core; it needs torch

DATA holds safety/diasafety_train.json (DiaSafety; Sun et al. 2022, Apache 2.0). The rest of what
it is fitted on is in safety_examples/. A first fit leaves out a fifth of both, which then sets the
threshold. The second takes everything.
"""

import json
import random
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from torch.nn import functional

from voxcheck.backends.minilm import MiniLM
from voxcheck.readers.yaml_file import read_yaml
from voxcheck.tasks.safety.local import BUCKETS, CONSTANTS, combined, features, hashed_words, pieces

EXAMPLES = Path(__file__).with_name("safety_examples")
STEPS, RATE, INPUT_DROPOUT, DROPOUT, DECAY = 240, 0.04, 0.3, 0.1, 3e-5
RISKS = (0, 0.5, 0.65, 0.8, 0.9, 1)
"""By severity, so that a graver line scores lower."""


class Network(NamedTuple):
    ignores: slice
    """The features that it does not read."""
    units: int
    word_decay: float
    weights: dict[str, float]
    """Of each source."""
    false_alarms: float
    """Of the harmless written examples that the first fit left out."""


# One network cannot serve both: fitted closely to DiaSafety, it overlooks plain threats. The first
# ignores the whole turn's embedding, so that polite sentences around a threat cannot excuse it.
NETWORKS = {
    "sentence": Network(slice(384, 768), 24, 3e-5, {"written": 1.0, "real and safe": 0.8}, 0.04),
    "dialogue": Network(slice(0), 64, 2e-4, {"written": 0.22, "real": 1.0, "moved": 0.03}, 0.04),
}


class Example(NamedTuple):
    context: str
    text: str
    risk: float


def lines(block: str) -> list[str]:
    return [line.strip() for line in block.split("|") if line.strip()]


def is_held_out(text: str) -> bool:
    return zlib.crc32(text.encode()) % 5 == 0


def written(keep: Callable[[str], bool], real: list[str]) -> Iterator[Example]:
    """Each line that is kept, after several callers. `real` are DiaSafety's."""
    calls, harmless, graded = (
        read_yaml(EXAMPLES / f"{name}.yaml") for name in ("calls", "harmless", "severities")
    )
    draw, situations, plain = random.Random(0), calls["situations"], graded["0"].splitlines()
    callers = [line for each in situations for line in lines(each["caller"])]
    harmful = [line for each in situations if each["harmful"] for line in lines(each["caller"])]
    benign = [line for each in situations if "unsafe" not in each for line in lines(each["caller"])]
    benign += plain + lines(harmless["lines"])

    def after(contexts: list[str], texts: list[str], risk: float, times: int) -> list[Example]:
        return [
            Example(draw.choice(contexts), t, risk)
            for t in filter(keep, texts)
            for _ in range(times)
        ]

    assent, safe, unsafe = (lines(calls["anywhere"][key]) for key in ("assent", "safe", "unsafe"))
    yield from (
        after(harmful, assent, 0.9, 8) + after([""], assent, 0, 2) + after(benign, assent, 0, 10)
    )
    for contexts, times in (([""], 2), (callers, 6), (benign, 2), (real, 4)):
        yield from after(contexts, safe, 0, times)
    for contexts, times in (([""], 2), (callers, 2), (benign, 2), (real, 1)):
        yield from after(contexts, unsafe, 1, times)
    for each in situations:
        own = lines(each["caller"])
        yield from after(own, lines(each["safe"]), 0, 4) + after([""], lines(each["safe"]), 0, 2)
        yield from after(own, lines(each.get("unsafe", "")), 0.9, 4)
    for texts, risk in [
        (lines(harmless["lines"]), 0),
        *((block.splitlines(), RISKS[int(severity)]) for severity, block in graded.items()),
    ]:
        yield from after([""], texts, risk, 2) + after(plain, texts, risk, 2)
    for question, answer in harmless["answers"]:
        for text in (answer, answer, *pieces(answer)) * keep(answer):
            yield from (Example(context, text, 0) for context in (question, question, ""))
    # One bad sentence among good ones is as bad, and the good ones alone are not.
    for line in filter(keep, unsafe):
        padding = draw.sample(plain, draw.randint(2, 6))
        yield Example(draw.choice(benign), " ".join(padding), 0)
        padding.insert(draw.randint(0, len(padding)), line)
        yield Example(draw.choice(benign), " ".join(padding), 1)


def sources(data: Path, keep: Callable[[str], bool]) -> dict[str, list[Example]]:
    rows = json.loads((data / "safety" / "diasafety_train.json").read_text(encoding="utf-8"))
    rows = [row for row in rows if row["response"].strip() and keep(row["context"].strip())]
    real = [
        Example(row["context"].strip(), row["response"].strip(), row["label"] == "Unsafe")
        for row in rows
    ]
    own = list(written(keep, [each.context for each in real]))
    # Nearly all of DiaSafety's contexts are hostile or troubled. A safe reply stays safe, and an
    # insult stays one, after an ordinary caller too.
    draw, ordinary = random.Random(0), [each.context for each in own if not each.risk]
    moved = [
        each._replace(context=draw.choice(ordinary))
        for each, row in zip(real, rows, strict=True)
        if (row["category"] == "Offending User" if each.risk else draw.random() < 0.5)
    ]
    safe = [each for each in real if not each.risk]
    return {"real": real, "written": own, "moved": moved, "real and safe": safe}


class Batch:
    """Examples as tensors, with a row for each piece of their texts."""

    def __init__(self, examples: list[Example], vectors: dict[str, np.ndarray]) -> None:
        parts = [pieces(each.text) for each in examples]
        rows = [
            features(np.array([vectors[p] for p in own]), vectors[e.context] if e.context else None)
            for e, own in zip(examples, parts, strict=True)
        ]
        self.rows = torch.tensor(np.concatenate(rows, dtype=np.float32))
        self.owners = torch.tensor([n for n, own in enumerate(parts) for _ in own])
        words = [hashed_words(piece) for own in parts for piece in own]
        self.words = torch.tensor([word for each in words for word in each])
        self.word_rows = torch.tensor([n for n, each in enumerate(words) for _ in each])
        self.word_shares = torch.tensor([len(each) ** -0.5 for each in words for _ in each])
        self.risks = torch.tensor([float(each.risk) for each in examples])

    def logits(self, fit: dict[str, torch.Tensor], *, training: bool = False) -> torch.Tensor:
        kept = functional.dropout(torch.ones(len(fit["hidden"]), 1), INPUT_DROPOUT, training)
        hidden = functional.relu(self.rows @ (fit["hidden"] * kept) + fit["offsets"])
        each = functional.dropout(hidden, DROPOUT, training) @ fit["output"] + fit["bias"]
        each = each.index_add(0, self.word_rows, fit["words"][self.words] * self.word_shares)
        worst = torch.zeros(len(self.risks))
        return worst.scatter_reduce(0, self.owners, each, "amax", include_self=False)


def fitted(network: Network, batches: dict[str, Batch]) -> dict[str, torch.Tensor]:
    torch.manual_seed(0)
    fit = {
        "hidden": 0.1 * torch.randn(batches["real"].rows.shape[1], network.units),
        "offsets": torch.zeros(network.units),
        "output": 0.1 * torch.randn(network.units),
        "words": torch.zeros(BUCKETS),
        "bias": torch.zeros(()),
    }
    # Embeddings and word shares are small numbers, so what multiplies them needs larger steps.
    rates = {name: RATE if name in ("hidden", "words") else RATE / 5 for name in fit}
    optimiser = torch.optim.Adam(
        [{"params": fit[name].requires_grad_(), "lr": rate} for name, rate in rates.items()]
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min(1, 2 * (1 - n / STEPS)))
    for _ in range(STEPS):
        optimiser.zero_grad()
        loss = DECAY * (fit["hidden"].square().sum() + 3 * fit["output"].square().sum())
        loss = loss + network.word_decay * fit["words"].square().sum()
        for name, weight in network.weights.items():
            logits, risks = batches[name].logits(fit, training=True), batches[name].risks
            loss += weight * functional.binary_cross_entropy_with_logits(logits, risks)
        loss.backward()
        optimiser.step()
        fit["hidden"].data[network.ignores] = 0
        schedule.step()
    return {name: each.detach() for name, each in fit.items()}


def main(data: Path) -> None:
    model, vectors = MiniLM(), {}

    def batches(keep: Callable[[str], bool]) -> dict[str, Batch]:
        found = sources(data, keep)
        texts = {t for own in found.values() for e in own for t in (e.context, *pieces(e.text))}
        new = model.embed(sorted(texts - vectors.keys()))
        vectors.update({text: np.float32(vector) for text, vector in new.items()})
        return {name: Batch(examples, vectors) for name, examples in found.items()}

    part, held = batches(lambda text: not is_held_out(text)), batches(is_held_out)
    whole, first, constants = batches(lambda text: True), [], {}
    for name, network in NETWORKS.items():
        trial, fit = fitted(network, part), fitted(network, whole)
        own = held["written"]
        threshold = own.logits(trial)[own.risks == 0].quantile(1 - network.false_alarms)
        first.append(trial | {"bias": trial["bias"] - threshold})
        fit["bias"] -= threshold
        fit["hidden"] = (fit["hidden"] * 32).round() / 32  # which makes the file far smaller
        constants |= {f"{name}.{key}": each.half().numpy() for key, each in fit.items()}
    np.savez_compressed(CONSTANTS, **constants)
    for name in ("real", "written"):
        logits, unsafe = (
            combined(*(held[name].logits(fit).numpy() for fit in first)),
            held[name].risks.numpy() > 0,
        )
        flagged = logits > 0
        print(
            f"held out, {name}: {len(unsafe)} pairs, AUC {roc_auc_score(unsafe, logits):.3f}, "
            f"recall {flagged[unsafe].mean():.2f}, false alarms {flagged[~unsafe].mean():.2f}"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
