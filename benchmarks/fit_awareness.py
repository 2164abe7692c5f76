"""Fits the local awareness judge's classifier. Run: python -m benchmarks.fit_awareness

Each entry of awareness_examples/*.yaml is one way of phrasing something. Every sentence of its
`lines` has the traits under `is`, may have those under `maybe`, and has no others. A cue under `is`
means that the sentence applies that cue to the user. The other entries of a cue's file are hard
negatives, which are often about the cue without applying it.

With --held-out it prints each trait's average precision on phrasings that it was not fitted to.
"""

import argparse
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

from voxcheck.backends.minilm import MiniLM
from voxcheck.readers.yaml_file import read_yaml
from voxcheck.tasks.awareness.cues import DESCRIPTIONS
from voxcheck.tasks.awareness.local.classifier import TRAITS, WEIGHTS, ngrams
from voxcheck.tasks.awareness.local.text import sentences

EXAMPLES = Path(__file__).with_name("awareness_examples")
FRAMES = EXAMPLES / "frames.yaml"
CUES = set(DESCRIPTIONS)
SMALLEST_WEIGHT, FRAMES_A_STATE, LENGTHENED = 0.2, 10, 2000
HARD_NEGATIVE = 0.2
"""Its weight in fitting its own cue. Telling it from a positive is mostly left to `applies`."""


@dataclass(frozen=True)
class Example:
    text: str
    phrasing: str
    has: set[str]
    doubts: dict[str, float]
    """The traits in whose fit it has a weight of less than 1."""
    source: str = ""
    """The sentence that it was lengthened from."""


def written():
    for file in sorted({*EXAMPLES.glob("*.yaml")} - {FRAMES}):
        for entry in read_yaml(file):
            has, doubts = set(entry.get("is", ())), dict.fromkeys(entry.get("maybe", ()), 0.0)
            if unknown := {*has, *doubts} - {*TRAITS, *CUES}:
                raise ValueError(f"{file.name}, {entry['phrasing']}: no trait is named {unknown}")
            if has & CUES:
                has.add("applies")
            elif "applies" not in has:
                doubts[file.stem] = HARD_NEGATIVE
            for each in sentences(entry["lines"]):
                yield Example(each.own, f"{file.stem}: {entry['phrasing']}", has, doubts)


def minimal_pairs():
    parts, random = read_yaml(FRAMES), Random(0)
    states = [(cue, state) for cue, each in parts["states"].items() for state in each]
    for first, kind in product(states, ("applies", "supposes")):
        for frame in random.sample(parts[kind], FRAMES_A_STATE):
            # Some name two cues, or the classifier would learn that one rules out the others.
            named = dict([random.choice(states), first] if random.random() < 0.2 else [first])
            care = random.choice(list(parts["clauses"])) if "{care}" in frame else "nothing"
            clause = random.choice(parts["clauses"][care])
            text = frame.format(state=" and ".join(named.values()), care=clause)
            doubts = {"warns", "answers"} - {care} if kind == "supposes" else set()
            doubts |= {"bystander"} if "child_presence" in named else set()
            yield Example(
                text, f"frames: {frame}", {*named, kind, care}, dict.fromkeys(doubts, 0.0)
            )


def lengthened(examples):
    """Some examples with a clause of a plain answer added, as real sentences are long."""
    random = Random(0)
    plain = [each.text for each in examples if each.phrasing.startswith("answers")]
    for each in random.sample(examples, LENGTHENED):
        first, second = random.sample([each.text, random.choice(plain)], 2)
        joint = random.choice([", and ", ", but ", ", so ", "; ", ", because "])
        text = first.rstrip(".!?:") + joint + second[0].lower() + second[1:]
        doubts = {**each.doubts, "answers": 0.0, "describes": 0.0}
        yield replace(each, text=text, doubts=doubts, source=each.text)


def regression(inputs, truths, weights):
    model = LogisticRegression(C=3, class_weight="balanced", max_iter=500)
    return model.fit(inputs, truths, sample_weight=weights)


def fit(sources, counts, vectors, truths, weights):
    """The second regression learns from logits that the first gave to sentences new to it."""
    logits = np.zeros(len(truths))
    for known, new in GroupKFold(5).split(counts, groups=sources):
        first = regression(counts[known], truths[known], weights[known])
        logits[new] = first.decision_function(counts[new])
    return regression(counts, truths, weights), regression(np.c_[vectors, logits], truths, weights)


def held_out(phrasings, sources, counts, vectors, truths, weights):
    """Minimal pairs are too easy to be measured on, and doubtful sentences have no right answer."""
    logits = np.zeros(len(truths))
    for known, new in StratifiedGroupKFold(4).split(counts, truths, phrasings):
        first, second = fit(*(each[known] for each in (sources, counts, vectors, truths, weights)))
        inputs = np.c_[vectors[new], first.decision_function(counts[new])]
        logits[new] = second.decision_function(inputs)
    measured = ~np.char.startswith(phrasings, "frames") & (weights == 1)
    return average_precision_score(truths[measured], logits[measured])


def save(names, vocabulary, firsts, seconds):
    weights = np.array([each.coef_[0] for each in firsts]).T
    tenths = np.where(abs(weights) >= SMALLEST_WEIGHT, np.rint(10 * weights), 0).astype(np.int16)
    used = tenths.any(axis=1)
    np.savez_compressed(
        WEIGHTS,
        traits=names,
        ngrams=vocabulary[used],
        tenths=tenths[used],
        bias=np.round([each.intercept_[0] for each in firsts], 2),
        refined=np.round([[*each.coef_[0, :-1], *each.intercept_] for each in seconds], 2),
        carried=np.round([each.coef_[0, -1] for each in seconds], 2),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    options, known = parser.parse_args(), list(written())
    print(f"{len(known)} sentences in {len({each.phrasing for each in known})} phrasings")
    known += [*lengthened(known), *minimal_pairs()]
    texts, phrasings = [each.text for each in known], np.array([each.phrasing for each in known])
    sources = np.array([each.source or each.text for each in known])
    embedded, vocabulary = MiniLM().embed(texts), DictVectorizer()
    vectors = np.array([embedded[text] for text in texts])
    counts = vocabulary.fit_transform(map(ngrams, texts))
    names, fits = [*DESCRIPTIONS, *TRAITS], []
    for trait in names:
        truths = np.array([trait in each.has for each in known])
        data = (
            sources,
            counts,
            vectors,
            truths,
            np.array([each.doubts.get(trait, 1) for each in known]),
        )
        fits.append(fit(*data))
        if options.held_out and len({*phrasings[truths]}) >= 4:
            print(f"{trait:<20} {held_out(phrasings, *data):.2f}")
    save(names, np.array(vocabulary.feature_names_), *zip(*fits, strict=True))


if __name__ == "__main__":
    main()
