"""Fit the constants of the search for cuts and overdubs, on one half of the speakers.

    python benchmarks/fit_splices.py SPEAKERS --store DIR

SPEAKERS holds a manifest.csv with path, speaker, corpus and text. The result replaces
voxcheck/tasks/signal/splice_fit.json; signal_defects.py measures it on the other half.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr
from scipy.signal import lfilter
from signal_speech import Utterance, spliced, synthetic_overdub, utterances
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from voxcheck.audio.clip import Clip
from voxcheck.audio.defects import damage
from voxcheck.backends.ctc import CTC
from voxcheck.core.backend import Calls
from voxcheck.core.requests import Align
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks.signal.seams import HOP, RATE, levelled, seam_features
from voxcheck.tasks.signal.splices import FIT_FILE, FORMAT, SpliceModel, clues, find_seams

FOLDS, UNITS, FALSE_ALARMS = 4, 24, 0.035
EXCERPT = 40 * HOP


def disguises(clip: Clip, rng: np.random.Generator) -> Iterator[Clip]:
    """The clip, and the same speech as if from other throats, microphones and lines."""
    samples = clip.mono(RATE)
    yield Clip(samples, RATE)
    for speed in (0.82, 0.92, 1.08, 1.2):
        changed = lfilter(
            [1, rng.uniform(-0.7, 0.7)], 1, soxr.resample(samples, RATE * speed, RATE)
        )
        if rng.random() < 0.3:
            changed += rng.normal(0, changed.std() * 10 ** rng.uniform(-2.5, -1.3), len(changed))
        made = Clip(changed, RATE)
        yield Clip(made.mono(8000), 8000) if rng.random() < 0.12 else made


def examples(clip: Clip, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Features where there is no seam, and where there is one."""
    samples = clip.mono(RATE)
    level = levelled(samples)
    gain, smooth = level.std() / samples.std(), seam_features(level)
    struck = [
        *(damage(clip, "cut", rng, placement=p) for p in ["speech"] * 18 + ["random"] * 12),
        damage(clip, "overdub", rng),
        synthetic_overdub(clip, int(rng.integers(2**31))) if rng.random() < 0.3 else None,
    ]
    excerpts = []
    for made in filter(None, struck):
        padded = np.pad((made.clip.mono(RATE) - samples.mean()) * gain, (EXCERPT // 2, EXCERPT))
        # The middle of each 5 ms crossfade, give or take half a hop.
        for seam in [made.start + 0.0025] + [made.end - 0.0025] * (made.end > made.start):
            excerpts.append(
                padded[round(seam * RATE) + rng.integers(-HOP // 2, HOP // 2) :][:EXCERPT]
            )
    seams = seam_features(np.concatenate(excerpts))[20::40] if excerpts else smooth[:0]
    audible = smooth[:, smooth.shape[1] // 7 * 3] > -6
    return smooth[rng.random(len(smooth)) < np.where(audible, 0.45, 0.1)], seams


def fit_seams(parts: list[tuple[np.ndarray, np.ndarray]]) -> SpliceModel:
    smooth, seams = (np.concatenate(side) for side in zip(*parts, strict=True))
    mean, spread = smooth.mean(axis=0), smooth.std(axis=0)
    net = MLPClassifier((UNITS,), alpha=0.01, batch_size=512, random_state=0)
    rows, labels = (
        (np.concatenate([smooth, seams]) - mean) / spread,
        np.repeat([0, 1], [len(smooth), len(seams)]),
    )
    net.partial_fit(rows, labels, classes=[0, 1])
    passes = []
    for _ in range(20):
        net.partial_fit(rows, labels)
        first, second = net.coefs_[0] / spread[:, None], net.coefs_[1][:, 0]
        hidden = np.vstack([first, net.intercepts_[0] - mean @ first])
        passes.append((hidden, np.append(second, net.intercepts_[1])))
    # The mean of the last passes is steadier than any one of them.
    hidden, output = (np.mean(layer, axis=0).round(4) for layer in zip(*passes[-10:], strict=True))
    return SpliceModel(hidden, output, {}, {})


def fit_clues(trials: list[tuple], method: str) -> tuple[list[float], float]:
    """Weights for a seam's clues, and the score that few clean clips exceed."""
    rows, labels, tables = [], [], defaultdict(list)
    for name, made, seams, words in trials:
        table = [clues(seam, seams, words if method == "scripted" else None) for seam in seams]
        tables[name].append(np.array(table))
        if made is None:
            rows, labels = rows + table, labels + [0] * len(table)
        elif hits := [
            row
            for row, seam in zip(table, seams, strict=True)
            if min(abs(seam.seconds - made.start), abs(seam.seconds - made.end)) < 0.025
        ]:
            rows, labels = [*rows, max(hits)], [*labels, 1]
    weights = LogisticRegression(C=3, max_iter=500).fit(rows, labels).coef_[0].round(3)
    best = {name: np.array([(t @ weights).max() for t in each]) for name, each in tables.items()}
    threshold = round(float(np.quantile(best["none"], 1 - FALSE_ALARMS)), 3)
    print(method, {name: f"{np.mean(scores > threshold):.3f}" for name, scores in best.items()})
    return weights.tolist(), threshold


async def fit(folder: Path, aligner: CTC, calls: Calls) -> None:
    speech: list[Utterance] = await utterances(folder, "fit", calls)
    speakers, rng = sorted({each.speaker for each in speech}), np.random.default_rng(0)
    parts = [
        (speakers.index(each.speaker) % FOLDS, examples(clip, rng))
        for each in speech
        for clip in disguises(each.clip, rng)
    ]
    # The clues are weighed on seams from a fit that never heard the speaker, as in real use.
    unheard = [fit_seams([part for own, part in parts if own != fold]) for fold in range(FOLDS)]
    trials = []
    for seed, each in enumerate(speech):
        for name, made in {"none": None, **spliced(each.clip, seed)}.items() if each.text else ():
            clip = made.clip if made else each.clip
            words = (await calls.ask(aligner, Align(clip, each.text))).value["words"]
            seams = find_seams(
                clip.mono(), clip.rate, unheard[speakers.index(each.speaker) % FOLDS]
            )
            trials.append((name, made, seams, words))
    methods = {method: fit_clues(trials, method) for method in ("scripted", "bare")}
    final = fit_seams([part for _, part in parts])
    saved = {
        "format": FORMAT,
        "made_by": "benchmarks/fit_splices.py, from LibriSpeech, speechocean762 and Piper speech",
        "weights": {method: weights for method, (weights, _) in methods.items()},
        "thresholds": {method: threshold for method, (_, threshold) in methods.items()},
        "output": final.output.astype(float).round(4).tolist(),
        "hidden": final.hidden.astype(float).round(4).tolist(),
    }
    FIT_FILE.write_text(json.dumps(saved, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("speakers", type=Path)
    parser.add_argument("--store", type=Path, help="keeps speech and alignments for another run")
    parser.add_argument("--dtype", default="float32", help="of the CTC model")
    options = parser.parse_args()
    with_calls(lambda calls: fit(options.speakers, CTC(dtype=options.dtype), calls), options.store)
