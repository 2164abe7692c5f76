"""How often `words` finds a word said twice: python benchmarks/repeated_word.py DATA

within_clip_speech.py describes DATA. Any word may be drawn, however short. A repeat is found if the
clip has more word errors than it has without the fault, through the same channel, or has words
added where that clip has none.
"""

import re
import time
from pathlib import Path

import numpy as np
from within_clip_speech import SENTENCES, options, people, prompts, synthesised, through

from voxcheck import Case, Clip, Turn
from voxcheck.backends.ctc import CTC
from voxcheck.core.requests import Align
from voxcheck.engine.requests.session import with_calls
from voxcheck.tasks import make_judge
from voxcheck.tasks.words.task import Words

TASK = Words()
REALLY_REPEATED = [
    "The code is five five two nine.",
    "I know that that train is often late.",
    "She had had enough of waiting.",
    "It was a very very long day.",
    "Dial zero zero four four, and then the number.",
    "No, no, that is not what I meant.",
    "Bye bye, and thank you for calling.",
    "A murmur went round as the couscous arrived.",
    "Your reference is seven seven seven one.",
    "We opened in twenty twenty, in a former warehouse.",
    "The theory is that in India it is warmer.",
    "Go to two more shops for four more boxes.",
]


def copied(clip, words, rng):
    """One word's audio twice, with or without a crossfade, a gap and a change of gain."""
    samples, rate = clip.mono(), clip.rate
    at = rng.integers(len(words))
    # The aligner's times are tight, so up to 60 ms on either side goes with the word.
    before = (words[at]["start"] - words[at - 1]["end"]) / 2 if at else 1
    after = (words[at + 1]["start"] - words[at]["end"]) / 2 if at + 1 < len(words) else 1
    start = max(0, round((words[at]["start"] - min(before, 0.06)) * rate))
    end = min(len(samples), round((words[at]["end"] + min(after, 0.06)) * rate))
    gain = 10 ** (rng.choice([0, 0, -3, 2]) / 20)
    gap = np.zeros(round(rng.choice([0, 0, 0.05, 0.2]) * rate))
    first, again = samples[:end].copy(), samples[start:] * 1.0
    again[: end - start] *= gain
    if fade := round(rng.choice([0, 0.01]) * rate):
        ramp = np.linspace(0, 1, fade)
        first[-fade:] *= ramp[::-1]
        again[:fade] *= ramp
        if not len(gap):
            first[-fade:] += again[:fade]
            again = again[fade:]
    return Clip(np.concatenate([first, gap, again]).clip(-1, 1), rate), words[at]["word"]


def doubled(text, rng):
    words = text.split()
    plain = [
        at for at, word in enumerate(words) if re.fullmatch(r"[A-Za-z']+[,?]?|[a-z']+\.", word)
    ]
    at = rng.choice(plain)
    return " ".join([*words[:at], word := words[at].rstrip(".,?"), *words[at:]]), word


async def pairs(given, calls):
    """For each row: a recording, the same with a word said twice, and that word."""
    real = {
        name: [r for r in people(given.data, name.lower(), given.tuning) if r.text]
        for name in ("LibriSpeech", "speechocean762")
    }
    for language in ["en"] if given.tuning else ["es", "fr"]:
        real[f"Asterisk {language}"] = prompts(language, given.cases)
    voices = ["john"] if given.tuning else ["lj", "cori"]
    texts = (SENTENCES + [each.text for each in prompts("en", 100)])[: given.cases]
    spoken = {voice: await synthesised(voice, texts, calls) for voice in voices}
    real[f"Piper {voices[0]}"] = spoken[voices[0]]
    rng = np.random.default_rng(0)
    for name, recordings in real.items():
        some = recordings[:: max(1, len(recordings) // given.cases)][: given.cases]
        times = await calls.ask_all(CTC(), [Align(each.clip, each.text) for each in some])
        both = zip(some, times, strict=True)
        yield f"{name}, copied", [(r, *copied(r.clip, t.value["words"], rng)) for r, t in both]
    for voice, recordings in spoken.items():
        scripts, words = zip(*(doubled(text, rng) for text in texts), strict=True)
        twice = [each.clip for each in await synthesised(voice, scripts, calls)]
        yield f"Piper {voice}, said twice", list(zip(recordings, twice, words, strict=True))
    faithful = [r for voice in voices for r in await synthesised(voice, REALLY_REPEATED, calls)]
    yield "Piper, repeats in the script", [(each, None, None) for each in faithful]


async def score(judge, recording, clip, calls):
    case = Case(
        "a", (Turn(text=recording.text, audio=clip),), tags={"language": recording.language}
    )
    return TASK.score(case, await judge.answer(case, TASK, calls))


def is_found(clean, faulty):
    def additions(score):
        runs = [(r["expected"], r["heard"]) for r in score.evidence["difference"][0]["runs"]]
        return {run for run in runs if len(run[1].split()) > len(run[0].split())}

    more = faulty.values["word_errors"] > clean.values["word_errors"]
    return more or bool(additions(faulty) - additions(clean))


def judges():
    specs = [{"use": "whisper:base", "find_repeats": on} for on in (False, True)]
    return [make_judge(TASK, spec, Path.cwd()) for spec in specs]


async def measure(given, calls):
    print("| Speech | Clips | Found by Whisper alone | Found | Clean misses | Clean word errors |")
    print("|---|---|---|---|---|---|")
    async for name, rows in pairs(given, calls):
        counts = np.zeros((3, 2), int)
        for number, (recording, faulty, _) in enumerate(rows):
            for way, judge in enumerate(judges()):
                clean, twice = [
                    await score(judge, recording, through(clip, number), calls)
                    for clip in (recording.clip, faulty or recording.clip)
                ]
                wrong = clean.values["word_errors"]
                counts[:, way] += is_found(clean, twice), wrong > 0, wrong
        found, misses, wrong = counts[0], *(f"{a} to {b}" for a, b in counts[1:])
        print(
            f"| {name} | {len(rows)} | {found[0]} | {found[1]} | {misses} | {wrong} |", flush=True
        )


async def cost(given, calls):
    """CPU time on clean speech. The second judge finds the first's transcripts stored."""
    recordings = people(given.data, "librispeech", given.tuning)[::3] + prompts("fr", 20)
    await score(judges()[1], recordings[0], recordings.pop(0).clip, calls)
    seconds = []
    for judge in judges():
        start = time.process_time()
        for each in recordings:
            case = Case("a", (Turn(audio=each.clip),), tags={"language": each.language})
            await judge.answer(case, TASK, calls)
        seconds.append(time.process_time() - start)
    print(f"\nOn {len(recordings)} clean clips, it adds {seconds[1] / seconds[0]:.1%} CPU time")


def main():
    given = options(__doc__)
    with_calls(lambda calls: measure(given, calls), given.store)
    with_calls(lambda calls: cost(given, calls))


if __name__ == "__main__":
    main()
