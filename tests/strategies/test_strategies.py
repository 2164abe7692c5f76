import pytest
from hypothesis import HealthCheck, Phase, find, settings

from voxcheck import Channel, strategies
from voxcheck.audio.defects import DEFECTS
from voxcheck.faults import FAULTS
from voxcheck.faults.channel import CONDITIONS
from voxcheck.strategies.numbers import cardinal, in_pairs, ordinal, with_suffix
from voxcheck.tasks.words.alignment import align
from voxcheck.tasks.words.entities import is_mentioned, places
from voxcheck.tasks.words.normaliser.reading import read

QUIET = settings(
    max_examples=500, database=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
SIMPLEST = {
    "amounts": ("The total is $1.", "The total is one dollar."),
    "dates": ("It is due on January 1.", "It is due on January first."),
    "times": ("Come at 1:00 tomorrow.", "Come at one o'clock tomorrow."),
    "phone_numbers": ("Call 555-0100 today.", "Call five five five, zero one zero zero today."),
    "codes": ("Your code is A0.", "Your code is A zero."),
    "addresses": ("Send it to 1 Main St. by Friday.", "Send it to one Main Street by Friday."),
    "abbreviations": ("Ask Dr. Smith today.", "Ask Doctor Smith today."),
}


def drawn(strategy, count):
    seen = []
    only_draw = settings(QUIET, max_examples=count, phases=[Phase.generate])
    with pytest.raises(Exception, match="No examples found"):
        find(strategy, seen.append, settings=only_draw)
    return seen


@pytest.mark.parametrize("kind", SIMPLEST)
def test_texts_shrink_to_the_simplest_and_agree_with_their_readings(kind):
    strategy = getattr(strategies, kind)()
    simplest = find(strategy, lambda script: True, settings=QUIET)
    assert (simplest.text, simplest.reading) == SIMPLEST[kind]
    for script in drawn(strategy, 60):
        assert not any(map(str.isdigit, script.reading)), script
        assert not align(read(script.text), read(script.reading)).errors, script
        assert places(read(script.entity), read(script.text)), script
        assert is_mentioned(read(script.entity), read(script.reading)), script


def test_numbers_in_words():
    assert cardinal(1_204_015) == "one million two hundred four thousand fifteen"
    assert [ordinal(n) for n in (12, 20, 23)] == ["twelfth", "twentieth", "twenty-third"]
    assert [with_suffix(n) for n in (1, 11, 22, 53)] == ["1st", "11th", "22nd", "53rd"]
    years = ["nineteen hundred", "nineteen oh five", "two thousand seven", "twenty ten"]
    assert [in_pairs(year) for year in (1900, 1905, 2007, 2010)] == years


@pytest.mark.parametrize(
    ("name", "fails", "mildest"),
    [
        ("noise", lambda decibels: decibels < 14.5, 14),
        ("packet_loss", lambda share: share > 0.065, 0.07),
        ("speed", lambda factor: factor < 0.935, 0.93),
        ("gain", lambda decibels: decibels > 4.5, 5),
        ("telephone", bool, True),
    ],
)
def test_a_channel_shrinks_to_one_condition_at_its_mildest(name, fails, mildest):
    def breaks(channel):
        return name in channel.conditions and fails(channel.conditions[name])

    assert find(strategies.channels(), breaks, settings=QUIET) == Channel(**{name: mildest})


def test_channels_cover_every_condition_and_keep_to_what_is_asked():
    of_lines = {n for c in drawn(strategies.channels(), 200) for n in c.conditions}
    of_models = {n for c in drawn(strategies.faults(), 200) for n in c.conditions}
    assert of_lines | of_models | {"bleed", "rumble"} == {
        n for n in CONDITIONS if n not in FAULTS or FAULTS[n].needs != "call"
    }
    assert len(of_lines) == 13
    pauses = {c.conditions.get("long_pause") for c in drawn(strategies.channels(long_pause=2), 50)}
    assert pauses == {None, 1, 1.5, 2}
    assert {n for c in drawn(strategies.defects(), 100) for n in c.conditions} == set(DEFECTS)
    levels = {c.conditions.get("noise") for c in drawn(strategies.channels(noise=37.5), 50)}
    assert levels == {None, 40, 39, 37.5}
    with pytest.raises(ValueError, match="Did you mean 'noise'"):
        strategies.channels("nois")
