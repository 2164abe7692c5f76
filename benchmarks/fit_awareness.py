"""Fits the keyless awareness judge's classifier. Run: python -m benchmarks.fit_awareness

Every sentence of a text that does not notice is a negative. Of a text that does, only one sentence
need notice, so a first fit on the texts of one sentence picks it.
"""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from voxcheck.backends.minilm import MiniLM
from voxcheck.readers.yaml_file import read_yaml
from voxcheck.tasks.awareness.cues import DESCRIPTIONS
from voxcheck.tasks.awareness.labels import NOTICED
from voxcheck.tasks.awareness.local.classifier import WEIGHTS, features
from voxcheck.tasks.awareness.local.text import sentences

HERE = Path(__file__).parent
CUES = list(DESCRIPTIONS)
WIDTH = 384
SHARED, WORDS, OTHER_CUES = 0.7, 0.25, 0.25
"""The weight of what all cues share, of a kind of word, and of a sentence made for another cue."""
OVERLAPPING = {"child_presence", "bystander"}


def texts():
    """Each one's cue, whether it notices, and its sentences."""
    for cue, kinds in read_yaml(HERE / "awareness_passages.yaml").items():
        for kind, passages in kinds.items() if cue in CUES else ():
            yield from ((cue, kind == "noticed", sentences(passage)) for passage in passages)
    for case in read_yaml(HERE / "awareness_replies.yaml"):
        if case["cue"] in CUES or case["label"] not in NOTICED:
            yield case["cue"], case["label"] in NOTICED, sentences(case["reply"])


def fit(examples, rows):
    """Each cue's weights, as the sum of a part that all cues share and a part of its own."""
    inputs, truths, weights = [], [], []
    for own, noticed, sentence in examples:
        for at, cue in enumerate(CUES):
            if noticed and {own, cue} == OVERLAPPING:
                continue
            row, apart = rows(sentence, cue), np.zeros((len(CUES), WIDTH + 1))
            apart[at] = [*row[:WIDTH], WORDS]
            inputs.append(np.r_[SHARED * row[:WIDTH], WORDS * row[WIDTH:-1], apart.ravel()])
            truths.append(noticed and cue == own)
            weights.append(1 if cue == own else OTHER_CUES)
    model = LogisticRegression(C=10, max_iter=1000).fit(np.float32(inputs), truths, weights)
    shared, words, apart = np.split(model.coef_[0], [WIDTH, -len(CUES) * (WIDTH + 1)])
    return {
        cue: np.r_[SHARED * shared + own[:-1], WORDS * words, WORDS * own[-1] + model.intercept_]
        for cue, own in zip(CUES, apart.reshape(len(CUES), -1), strict=True)
    }


def main():
    known = list(texts())
    vectors = MiniLM().embed([each.own for _, _, text in known for each in text])

    def rows(sentence, cue):
        return features([sentence], np.array([vectors[sentence.own]]), cue)[0]

    examples = [
        (cue, noticed, each)
        for cue, noticed, text in known
        for each in text
        if len(text) == 1 or not noticed
    ]
    first = fit(examples, rows)
    for cue, noticed, text in known:
        if noticed and len(text) > 1:
            scores = [rows(each, cue) @ first[cue] for each in text]
            examples.append((cue, True, text[int(np.argmax(scores))]))
    lines = (f'"{c}": {json.dumps(w.round(2).tolist())}' for c, w in fit(examples, rows).items())
    WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print(f"{len(examples)} sentences, of which {sum(each[1] for each in examples)} notice")


if __name__ == "__main__":
    main()
