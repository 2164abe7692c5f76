import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voxcheck.tasks.timing.events import find_events
from voxcheck.tasks.timing.lapses import LapseLimits, find_lapses
from voxcheck.tasks.timing.segments import boundary_errors, read_segments


def events(agent, caller, seconds=None, **limits):
    segments = read_segments({"agent": agent, "caller": caller})
    return find_events(segments, LapseLimits(**limits), seconds)


# Each: the agent's speech, the caller's, the events but the longest silence, and the lapses.
CALLS = {
    "a prompt reply": ([(2.6, 5)], [(0, 2)], [("response", 0.6)], []),
    "a greeting is no reply": ([(0, 2), (5, 7)], [(2.5, 4.5)], [("response", 0.5)], []),
    "a slow reply": ([(9, 11)], [(0, 2)], [("response", 7)], ["slow response"]),
    "an early reply is negative": (
        [(1.8, 5)], [(0, 2)], [("talk_over", 0.2), ("response", -0.2)], [],
    ),
    "the agent cuts in": (
        [(1, 5)], [(0, 3)], [("talk_over", 2), ("response", -2)], ["cuts in"],
    ),
    "latency counts from the caller's last words": (
        [(6, 8)], [(0, 2), (3.5, 5.5)], [("response", 0.5)], [],
    ),
    "the caller has to ask again": (
        [(8.5, 10)], [(0, 2), (6, 8)], [("unanswered", 4), ("response", 0.5)], ["unanswered"],
    ),
    "the agent gives way": (
        [(0, 3.3), (5.5, 7)], [(3, 5)],
        [("talk_over", 0.3), ("yield", 0.3), ("response", 0.5)], [],
    ),
    "the agent talks right through": (
        [(0, 8)], [(3, 5)], [("talk_over", 2), ("yield", 5)], ["slow to yield"],
    ),
    "the agent takes a breath and goes on over the caller": (
        [(0, 2), (2.7, 6)], [(2.2, 5)], [("yield", 3.8), ("talk_over", 2.3)], ["slow to yield"],
    ),
    "'Wait,' opens an interruption": (
        [(0, 4.2)], [(3, 3.3), (4, 6)], [("talk_over", 1.2), ("yield", 1.2)], ["slow to yield"],
    ),
    "a backchannel": ([(0, 6)], [(3, 3.4)], [("backchannel", 0.4)], []),
    "a backchannel in a pause": ([(0, 2.9), (3.5, 6)], [(3.2, 3.6)], [("backchannel", 0.4)], []),
    "the agent stops for a backchannel": (
        [(0, 3.3), (5, 7)], [(3, 3.4)], [("backchannel_stop", 1.7)], ["stops for a backchannel"],
    ),
    "a quick 'yes' is an answer": (
        [(0, 3), (4, 6)], [(2.9, 3.3)], [("talk_over", 0.1), ("response", 0.7)], [],
    ),
    "its own 'mm-hm' is no reply": ([(2, 2.4), (5.5, 7)], [(0, 5)], [("response", 0.5)], []),
    "the agent goes quiet": ([(0, 2), (9, 11)], [], [], ["long silence"]),
}  # fmt: skip


@pytest.mark.parametrize("name", CALLS)
def test_what_happens_in_a_call(name):
    agent, caller, expected, lapses = CALLS[name]
    found = events(agent, caller)
    assert [(e.kind, e.seconds) for e in found if e.kind != "silence"] == expected
    assert [lapse.name for lapse in find_lapses(found, LapseLimits())] == lapses


@pytest.mark.parametrize(
    ("last", "seconds", "unanswered"), [((3, 5), 9, True), ((3, 5), 6, False), ((3, 3.5), 9, False)]
)
def test_a_last_turn_is_unanswered_unless_it_is_a_goodbye_or_the_call_ends(
    last, seconds, unanswered
):
    found = {event.kind: event.seconds for event in events([(0, 2)], [last], seconds)}
    assert found == ({"unanswered": 4, "silence": 4} if unanswered else {"silence": 1})


def test_a_setting_moves_the_line_between_a_backchannel_and_an_interruption():
    assert "yield" in {event.kind for event in events([(0, 6)], [(3, 3.6)], backchannel=0.5)}


SPANS = st.lists(st.tuples(st.integers(0, 300), st.integers(1, 40)), max_size=8).map(
    lambda pairs: [(start / 10, (start + length) / 10) for start, length in pairs]
)


@settings(deadline=None, max_examples=150, derandomize=True)
@given(SPANS, SPANS)
def test_only_a_response_is_negative_and_no_reply_counts_twice(agent, caller):
    found = events(agent, caller, 35)
    assert all(event.seconds >= 0 for event in found if event.kind != "response")
    replies = [event.end for event in found if event.kind == "response"]
    assert len(replies) == len(set(replies))
    assert set(replies) <= {start for start, _ in agent}


def test_made_up_speech_is_an_error_and_the_recordings_ends_are_not_counted():
    truth = read_segments({"agent": [(0, 2)], "caller": [(3, 10)]})
    found = read_segments({"agent": [(0, 2.1), (6, 7)], "caller": [(3, 10)]})
    assert sorted(boundary_errors(found, truth, 0.5, 10)) == [0, 0, 0.1, 0.1, 5, 6]
