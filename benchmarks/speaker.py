"""Embedding judges on SpeakerSleuth's tasks: python benchmarks/speaker.py DATA

DATA/speakers holds recordings with a manifest.csv (path, speaker, gender, corpus, chapter), and
DATA/converted real voice conversions with one (path, system, target_speaker, reference, source).
Each dialogue is judged by a fit that heard neither its speaker nor the speaker's two stand-ins.
"""

import argparse
import csv
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from voxcheck.audio.clip import Clip
from voxcheck.audio.pitch import shift_voice
from voxcheck.backends import make_backend
from voxcheck.core.requests import Embed
from voxcheck.engine.requests.session import with_calls
from voxcheck.stats.estimators import BalancedRate
from voxcheck.tasks.speaker.rules import PAPER_THRESHOLDS, likeness
from voxcheck.tasks.speaker.voices import embed
from voxcheck.tools.speaker.build.converters import PitchShift
from voxcheck.tools.speaker.corpus import by_speaker, read_corpus
from voxcheck.tools.speaker.fitting import can_judge, fit, outcome, score
from voxcheck.tools.speaker.stand_ins import find_stand_ins
from voxcheck.tools.speaker.trials import RECORDED, Pool, Trial, draw_trials

FOLDS, DIALOGUES = 20, 30
DRIFT_TURNS = 7
JUDGES = [("calibrated", True)] + [(r, t) for r in PAPER_THRESHOLDS for t in (True, False)]


@dataclass
class Row:
    trials: list[Trial]
    condition: str = RECORDED
    located: bool = True
    """False if no one can say which turns are the odd ones."""
    across: bool = False
    """Whether the fit heard only the other corpus."""


@dataclass
class Extra:
    """Clips that are made here, numbered on from the corpus's own."""

    first: int
    clips: list[Clip] = field(default_factory=list)

    def add(self, clip):
        self.clips.append(clip)
        return self.first + len(self.clips) - 1


def with_turns(trial, changed):
    turns = tuple(changed.get(at, clip) for at, clip in enumerate(trial.turns))
    return replace(trial, turns=turns, odd=tuple(sorted(changed)))


def several_odd(trials, utterances, choose, rng):
    """The stand-in of each trial says all the turns that `choose` gives."""
    places = by_speaker(utterances)
    for trial in trials:
        if not trial.odd:
            yield trial
            continue
        clips = rng.permutation(places[utterances[trial.turns[trial.odd[0]]].speaker])
        yield with_turns(trial, dict(zip(choose(trial.odd[0]), clips.tolist(), strict=False)))


def other_sitting(trials, chapters):
    """Those in which the reference shares a sitting with at most one turn."""
    for first, *rest in zip(trials[::3], trials[1::3], trials[2::3], strict=True):
        if sum(chapters[turn] == chapters[first.reference] for turn in first.turns) < 2:
            yield from (first, *rest)


async def shifted(trials, utterances, stand_ins, extra):
    """Four dialogues a speaker, with a turn changed by the built-in converter."""
    places = by_speaker(utterances)
    for speaker, others in stand_ins.items():
        own = [trial for trial in trials if trial.speaker == speaker and not trial.odd]
        for at, trial in enumerate(own[:4]):
            yield trial
            for scenario, name in (("S2", others.other_gender[0]), ("S3", others.similar)):
                voice = [utterances[place] for place in places[name]]
                turn = await PitchShift()(utterances[trial.turns[at]], voice, scenario)
                yield replace(with_turns(trial, {at: extra.add(turn.audio)}), scenario=scenario)


def drifting(utterances, semitones, stretch, extra, rng):
    """Pitch and formants move by equal steps, up in one dialogue and down in another."""
    for speaker, own in by_speaker(utterances).items():
        for sign in (1, -1):
            reference, *turns = rng.permutation(own)[: DRIFT_TURNS + 1].tolist()
            steady = Trial(speaker=speaker, turns=tuple(turns), reference=reference)
            moved = {}
            for at in range(1, len(turns)):
                share = sign * at / (len(turns) - 1)
                pitch, formants = 2 ** (share * semitones / 12), stretch**share
                moved[at] = extra.add(shift_voice(utterances[turns[at]].audio, pitch, formants))
            yield from (steady, with_turns(steady, moved))


def conversions(folder, column, extra):
    """Dialogues of the speaker whose clip is in `column`, if they have a second real clip.

    Its halves are the reference and turn 1. Turn 2 is the first clip, or else the conversion.
    """
    rows = list(csv.DictReader((folder / "manifest.csv").open()))
    real = {row["path"]: row["target_speaker"] for row in rows if not row["system"]}
    steady = {}
    for row in (row for row in rows if row["system"]):
        own = row[column]
        if others := [path for path in real if real[path] == real[own] and path != own]:
            if own not in steady:
                clip = Clip.from_file(folder / others[0])
                first, second = (
                    extra.add(Clip(h, clip.rate)) for h in np.array_split(clip.mono(), 2)
                )
                turns = second, extra.add(Clip.from_file(folder / own))
                steady[own] = Trial(speaker=real[own], turns=turns, reference=first)
                yield steady[own]
            yield with_turns(steady[own], {1: extra.add(Clip.from_file(folder / row["path"]))})


async def prepare(data, backend, calls):
    utterances = read_corpus(data / "speakers")
    chapters = [row["chapter"] for row in csv.DictReader((data / "speakers/manifest.csv").open())]
    clips, speakers = [u.audio for u in utterances], [u.speaker for u in utterances]
    pool = await Pool.embed(clips, speakers, backend, calls)
    rng, extra = np.random.default_rng(0), Extra(len(clips))
    stand_ins = {
        speaker: replace(others, other_gender=[str(rng.choice(others.other_gender))])
        for speaker, others in find_stand_ins(utterances, pool.heard[RECORDED]).items()
    }
    usual = draw_trials(utterances, stand_ins, rng, dialogues=DIALOGUES)
    drift = list(drifting(utterances, 3, 1.1, extra, rng))

    def without_reference(trials):
        return [replace(trial, reference=None) for trial in trials]

    def several(choose):
        return list(several_odd(usual, utterances, choose, rng))

    rows = {
        "Another speaker's clip": Row(usual),
        "Other gender only (S2)": Row([t for t in usual if t.scenario != "S3"]),
        "Similar speaker only (S3)": Row([t for t in usual if t.scenario != "S2"]),
        "8 kHz": Row(usual, "8 kHz"),
        "Telephone line": Row(usual, "telephone"),
        "1.5 s turns": Row(usual, "1.5 s"),
        "0.8 s turns": Row(usual, "0.8 s"),
        "No reference": Row(without_reference(usual)),
        "2 turns": Row(draw_trials(utterances, stand_ins, rng, dialogues=DIALOGUES, turns=2)),
        "7 to 9 turns": Row(draw_trials(utterances, stand_ins, rng, dialogues=10, turns=9)),
        "Reference from another sitting": Row(list(other_sitting(usual, chapters))),
        "Fitted on the other corpus": Row(usual, across=True),
        "Two odd turns": Row(several(lambda odd: (odd, (odd + 2) % 5))),
        "Another voice from turn 3 on": Row(several(lambda odd: (2, 3, 4))),
        "Another voice throughout": Row(several(lambda odd: range(5))),
        "Built-in converter": Row([t async for t in shifted(usual, utterances, stand_ins, extra)]),
        "Real conversion to another voice": Row(
            list(conversions(data / "converted", "source", extra))
        ),
        "Real conversion into this voice": Row(
            list(conversions(data / "converted", "reference", extra))
        ),
        "Drift to 3 semitones, 10% formants": Row(drift, located=False),
    }
    further = list(drifting(utterances, 6, 1.2, extra, rng))
    rows["Drift to 6 semitones, 20% formants"] = Row(further, located=False)
    rows["The same, no reference"] = Row(without_reference(further), located=False)
    recorded = pool.heard[RECORDED] + await embed(extra.clips, backend, calls)
    return utterances, stand_ins, Pool(speakers, {**pool.heard, RECORDED: recorded}), rows


def fit_without(left_out, utterances, pool):
    """On dialogues drawn among the other speakers, as `voxcheck calibrate` draws them."""
    kept = [replace(u, clip=None) if u.speaker in left_out else u for u in utterances]
    stand_ins = find_stand_ins(kept, pool.heard[RECORDED])
    return fit(pool, draw_trials(kept, stand_ins, np.random.default_rng(1), dialogues=20))


def fits(utterances, stand_ins, pool):
    """The fit that judges each speaker: among the folds, and across corpora."""
    source = {each.speaker: each.source for each in utterances}
    whole = fit_without(set(), utterances, pool)
    within, across = defaultdict(lambda: whole), {}
    for fold in range(FOLDS):
        held = sorted(stand_ins)[fold::FOLDS]
        heard = {n for s in held for n in (s, stand_ins[s].similar, *stand_ins[s].other_gender)}
        within |= dict.fromkeys(held, fit_without(heard, utterances, pool))
    for corpus in set(source.values()):
        held = {speaker for speaker in source if source[speaker] == corpus}
        across |= dict.fromkeys(held, fit_without(held, utterances, pool))
    return within, across


def outcomes(row, rule, tuned, pool, fitted):
    found = []
    for trial in row.trials:
        own = fitted[trial.speaker]
        threshold = (own.thresholds if tuned else PAPER_THRESHOLDS)[rule]
        scores = score(rule, pool, trial, own.scorer, row.condition)
        found.append(outcome(rule, trial, scores, threshold))
    return np.array(found)


def choices(row, rule, pool, fitted):
    """Whether the pick and the whole ranking are right, for each dialogue's versions of a turn."""
    dialogues = []
    for trial in row.trials:
        dialogues.append([trial]) if not trial.odd else dialogues[-1].append(trial)
    for true, *odd in dialogues:
        place = odd[0].odd[0] + true.has_reference
        ordered = [true, *sorted(odd, key=lambda trial: trial.scenario == "S2")]
        versions = [pool.voices(trial, row.condition) for trial in ordered]
        known = versions[0][[at for at in range(len(true.clips)) if at != place]]
        offered = sum((each[[place]] for each in versions[1:]), versions[0][[place]])
        fit = likeness(rule, known, true.has_reference, offered, fitted[true.speaker].scorer)
        yield fit.argmax() == 0, (np.diff(fit) < 0).all()


def report(rows, pool, within, across):
    names = [rule if tuned else f"{rule}, paper's threshold" for rule, tuned in JUDGES]
    print(f"| Detection / localization | Cases | {' | '.join(names)} |\n|{'---|' * 9}")
    errors = []
    for name, row in rows.items():
        cells = []
        for rule, tuned in JUDGES:
            if not all(can_judge(rule, trial) for trial in row.trials):
                cells.append("-")
                continue
            found = outcomes(row, rule, tuned, pool, across if row.across else within)
            values = [BalancedRate().value(found[:, [at, 2]]) for at in range(1 + row.located)]
            cells.append(" / ".join(f"{value:.3f}" for value in values))
            if rule == "calibrated":
                _, groups = np.unique([t.speaker for t in row.trials], return_inverse=True)
                low, high = BalancedRate().interval(found[:, [0, 2]], groups)
                right, is_odd = found[:, 0], found[:, 2] > 0
                errors.append(
                    f"| {name} | {low:.3f} to {high:.3f} | {1 - right[is_odd].mean():.3f} "
                    f"| {1 - right[~is_odd].mean():.3f} |"
                )
        print(f"| {name} | {len(row.trials):,} | {' | '.join(cells)} |")
    print(f"\n| calibrated | Detection, 95% interval | Misses | False alarms |\n|{'---|' * 4}")
    print("\n".join(errors))
    rules = ["calibrated", *PAPER_THRESHOLDS]
    print(f"\n| Choice accuracy / exact match | Cases | {' | '.join(rules)} |\n|{'---|' * 6}")
    for name in ("Another speaker's clip", "Telephone line", "1.5 s turns", "Built-in converter"):
        right = [np.array(list(choices(rows[name], rule, pool, within))) for rule in rules]
        cells = (" / ".join(f"{value:.3f}" for value in each.mean(axis=0)) for each in right)
        print(f"| {name} | {len(right[0]):,} | {' | '.join(cells)} |")
    for name in (name for name in rows if name.startswith("Real")):
        right = [np.array(list(choices(rows[name], rule, pool, within))) for rule in rules]
        print(
            f"| {name} | {len(right[0])} | {' | '.join(f'{r[:, 0].mean():.3f}' for r in right)} |"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--embedder", default="ge2e")
    parser.add_argument("--cache", type=Path, help="a store, to keep the embeddings")
    options = parser.parse_args()
    backend = make_backend(options.embedder, Embed, Path.cwd())
    utterances, stand_ins, pool, rows = with_calls(
        lambda calls: prepare(options.data, backend, calls), options.cache
    )
    report(rows, pool, *fits(utterances, stand_ins, pool))


if __name__ == "__main__":
    main()
