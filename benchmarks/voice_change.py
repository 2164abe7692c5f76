"""How often `speaker` finds a change of voice inside a clip: python benchmarks/voice_change.py DATA

within_clip_speech.py describes DATA. Both voices are brought to one level and joined before the
channel, so that neither loudness nor bandwidth gives the change away.
"""

import csv
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from within_clip_speech import SENTENCES, Recording, options, people, prompts, synthesised, through

from voxcheck import Case, Clip, Turn
from voxcheck.audio.activity import frame_levels
from voxcheck.core.errors import Unscored
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks import make_judge
from voxcheck.tasks.speaker.task import Speaker

RATE = 16000
TASK = Speaker()
SETUPS = ("Lone clip", "With a reference", "One of five turns")


def speech(recording):
    """From its first sound to its last, at one level."""
    samples = recording.clip.mono(RATE)
    levels = frame_levels(samples, RATE)
    loud = np.flatnonzero(levels > np.percentile(levels, 98) - 25)
    gain = 10 ** ((-20 - np.percentile(levels, 90)) / 20)
    return samples[loud[0] * RATE // 100 : (loud[-1] + 1) * RATE // 100] * gain


def joined(parts, rng):
    pause = np.zeros(round(rng.choice([0, 0.3]) * RATE), np.float32)
    return Clip(np.concatenate([x for part in parts for x in (pause, part)][1:]), RATE)


def changed(own, other, rng, at_end):
    """A clip that goes on in the other voice, and the second at which it does."""
    first, second = speech(own[0]), speech(other)
    if len(first) < 4 * RATE:
        first = np.concatenate([first, speech(own[1])])
    length = len(first)
    rest = rng.uniform(1.5, 3) * RATE if at_end else rng.uniform(1 / 3, 2 / 3) * length
    second = second[-round(min(rest, 2 / 3 * length)) :]
    first = first[: length - len(second)]
    return joined([first, second], rng), len(first) / RATE


def cases(recordings, count):
    """(kind, setup, case, the turn under test, the second of the change), in equal numbers."""
    rng = np.random.default_rng(0)
    for number in range(count):
        one = recordings[rng.integers(len(recordings))]
        own = [recordings[n] for n in rng.permutation(len(recordings))]
        other = next(each for each in own if each.speaker != one.speaker)
        own = [each for each in own if each.speaker == one.speaker]
        faulty, second = changed(own * 2, other, rng, at_end=number % 3 == 0)
        apart = "sentences" if own[0].sitting == own[1].sitting else "sittings"
        versions = {
            "same gender" if other.gender == one.gender else "other gender": faulty,
            "one sentence": own[0].clip,
            f"two {apart}": joined([speech(each) for each in own[:2]], rng),
        }
        if number % 4 == 0 and len(own) > 6:
            versions["six sentences"] = joined([speech(each) for each in own[:6]], rng)
        rest = [through(each.clip, number) for each in own[2:6]]
        for kind, clip in versions.items():
            turn, at = Turn(audio=through(clip, number)), second if clip is faulty else None
            yield kind, SETUPS[0], Case("a", (turn,)), 1, at
            if len(rest) == 4 and kind != "six sentences":
                yield kind, SETUPS[1], Case("a", (turn,), rest[0]), 1, at
                turns = [Turn(audio=each) for each in rest]
                turns.insert(number % 5, turn)
                yield kind, SETUPS[2], Case("a", tuple(turns)), number % 5 + 1, at


def sources(data):
    """The real speakers among the voice conversions, who have a clip or two each."""
    rows = [r for r in csv.DictReader((data / "converted/manifest.csv").open()) if not r["system"]]
    men = ("bdl", "rms", "p227", "p232")
    return [
        Recording(Clip.from_file(data / "converted" / r["path"]), "", name, "FM"[name in men])
        for r in rows
        if sum(each["target_speaker"] == (name := r["target_speaker"]) for each in rows) > 1
    ]


async def corpora(given, calls):
    found = {
        name: people(given.data, name.lower(), given.tuning)
        for name in ("LibriSpeech", "speechocean762")
    }
    if not given.tuning:
        found["VCTK and ARCTIC"] = sources(given.data)
        found["Asterisk es and fr"] = prompts("es", 50, ["g722"]) + prompts("fr", 50, ["g722"])
        voices = [await synthesised(voice, SENTENCES, calls) for voice in ("lj", "cori")]
        found["Piper ljspeech and cori"] = voices[0] + voices[1]
    return found


async def measure(given, calls):
    judge = make_judge(TASK, "ge2e", Path.cwd())
    for name, recordings in (await corpora(given, calls)).items():
        counts, offsets = defaultdict(list), []
        for kind, setup, case, turn, second in cases(
            recordings, min(given.cases, 2 * len(recordings))
        ):
            try:
                answer = await judge.answer(TASK.blind(case), TASK, calls)
            except Unscored:  # it finds nothing, and is no sign that the clip would pass
                counts[setup, "unscored"].append(True)
                if second:
                    counts[setup, f"found, {kind}"].append(False)
                continue
            if second:
                counts[setup, f"found, {kind}"].append(turn in answer["inconsistent"])
                marks = TASK.score(case, answer).marks
                offsets += [abs(m.start - second) for m in marks if m.turn == turn and m.start]
                continue
            counts[setup, f"false alarms, {kind}"].append(bool(answer["inconsistent"]))
            if whole := answer.get("scores"):
                flagged = max(whole.values()) > answer["threshold"]
                counts[setup, "false alarms from whole turns alone"].append(flagged)
        print(f"{name}: {np.mean(np.less(offsets, 1)):.0%} of marks are within 1 s of the change")
        for (setup, what), each in sorted(counts.items()):
            print(f"  {setup:18} {what:36} {sum(each):3} of {len(each):3}", flush=True)


async def cost(given, within_turns, calls):
    """Seconds of CPU time for dialogues of five turns, with nothing stored."""
    judge = make_judge(TASK, {"use": "ge2e", "within_turns": within_turns}, Path.cwd())
    turns = [Turn(audio=each.clip) for each in people(given.data, "librispeech", given.tuning)]
    dialogues = [Case("a", tuple(turns[at : at + 5])) for at in range(0, 55, 5)]
    await judge.answer(dialogues.pop(), TASK, calls)
    start = time.process_time()
    for case in dialogues:
        await judge.answer(case, TASK, calls)
    return time.process_time() - start


def main():
    given = options(__doc__)
    with_calls(lambda calls: measure(given, calls), given.store)
    whole, within = (
        with_calls(lambda calls, on=on: cost(given, on, calls)) for on in (False, True)
    )
    print(f"CPU time: {within:.1f} s, and {whole:.1f} s for whole turns alone")


if __name__ == "__main__":
    main()
