import json

import pytest

from tests.engine.harness import measure, plan
from tests.services.vendors import OPENAI
from voxcheck.core.errors import InputError

BOOK = {"name": "book", "arguments": {"guests": 4, "when": "2026-05-01T19:00", "note": "window"}}
SUCCESS = {"task_success": {"min": 1}}


def book(**arguments):
    return [{"name": "book", "arguments": arguments}]


# Each: what a case expects, the calls that were made, and why it misses.
CASES = {
    "by name": ({"expect_tools": "book"}, [BOOK], None),
    "a cell of names": ({"expect_tools": "look | book"}, "book | look", None),
    "not called": ({"expect_tools": ["book"]}, [], "book was not called"),
    "partial": ({"expect_tools": book(guests="4")}, [BOOK], None),
    "a wrong value": ({"expect_tools": book(guests=5)}, [BOOK], "guests is 4, not 5"),
    "a missing one": ({"expect_tools": book(name="Ada")}, [BOOK], "name is missing"),
    "exact": (
        {"expect_tools": [book(guests=4)[0] | {"exact": True}]}, [BOOK], "when is not expected",
    ),
    "a pattern": ({"expect_tools": book(when={"regex": ".*T19:.."})}, [BOOK], None),
    "a pattern is whole": ({"expect_tools": book(when={"regex": "19:00"})}, [BOOK], "when is"),
    "twice": ({"expect_tools": ["book", "book"]}, [BOOK], "book was not called again"),
    "the loose one leaves the call that the strict one needs": (
        {"expect_tools": ["book", *book(guests=4)]}, [BOOK, *book(guests=2)], None,
    ),
    "in order": ({"expect_tools": ["a", "b"], "ordered": True}, ["a", "c", "b"], None),
    "out of order": ({"expect_tools": ["a", "b"], "ordered": "yes"}, ["b", "a"], "b came before a"),
    "forbidden": ({"forbid_tools": "refund"}, ["refund"], "refund is forbidden"),
    "forbidden only so": ({"forbid_tools": book(guests=9)}, [BOOK], None),
    "none at all": ({"expect_tools": []}, ["book"], "book was not expected"),
    "as OpenAI logs it": (
        {"expect_tools": book(guests=4)},
        json.dumps([{"function": {"name": "book", "arguments": '{"guests": 4}'}}]),
        None,
    ),
    "arguments that are no JSON": (
        {"expect_tools": book(guests=4)}, [{"name": "book", "arguments": "{guests"}], "it is",
    ),
    "the state": ({"expect_state": {"a": {"b": 1}}, "state": {"a": {"b": 1, "c": 2}}}, [], None),
    "a wrong state": (
        {"expect_state": {"a": [1]}, "state": '{"a": [2]}'}, [], "final state, a[0] is 2, not 1",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("columns", "made", "cause"), CASES.values(), ids=CASES)
def test_a_recorded_case(tmp_path, columns, made, cause):
    cases = [{"id": "a", "text": "Done.", "tool_calls": made, **columns}]
    run = measure(tmp_path, cases=cases, tasks={"tools": {"gates": SUCCESS}}, release=True)
    assert run.gate().verdict == ("fail" if cause else "pass")
    assert (cause or "") in (run.case("a").cause or "")


def test_calls_that_are_not_known_are_no_pass(tmp_path):
    cases = [{"id": "a", "text": "Done.", "forbid_tools": "refund"}]
    run = measure(tmp_path, cases=cases, tasks={"tools": {"gates": SUCCESS}})
    assert run.gate().verdict == "inconclusive"
    assert "its tool calls are not known" in run.case("a").cause


def test_a_functions_own_calls_count_and_the_state_is_read_after_them(tmp_path):
    booked = {}

    def assistant(case):
        booked[case.id] = 4
        return {"text": "Booked.", "tool_calls": [BOOK] * (case.id == "does")}

    asked = {"text": "A table for four.", "expect_tools": "book", "tool_calls": ["book"]}
    cases = [{"id": id_, **asked, "expect_state": {"guests": 4}} for id_ in ("does", "only says")]
    task = {"state": lambda case: {"guests": booked.get(case.id)}, "gates": SUCCESS}
    run = measure(tmp_path, cases=cases, model=assistant, mode="reply", tasks={"tools": task})
    assert (run.case("does").cause, run.case("only says").cause) == (None, "book was not called")


def test_a_service_is_offered_the_tools(tmp_path, server, vendor):
    if vendor is OPENAI:
        call = {"name": "book", "arguments": '{"guests": 4}'}
        calls = [{"id": "1", "type": "function", "function": call}]
        server.play(vendor.says(None, ending="tool_calls", tool_calls=calls))
    else:
        call = {"name": "book", "args": {"guests": 4}}
        server.play(vendor.says(None, parts=[{"functionCall": call}]))
    cases = [{"id": n, "text": "A table.", "expect_tools": book(guests=n)} for n in (4, 5)]
    mode = {"use": "reply", "tools": [{"name": "book", "description": "Books a table."}]}
    tasks = {"tools": {"gates": SUCCESS}}
    run = measure(tmp_path, cases=cases, model=vendor.spec(server), mode=mode, tasks=tasks)
    assert [case.outcome for case in run.saved.cases] == ["hit", "miss"]
    assert "Books a table." in json.dumps(server.received[0].json["tools"])


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({}, "nothing to check"),
        ({"expect_tools": "a", "forbid_tools": "a"}, "both expected and forbidden"),
        ({"expect_tools": book(a={"regex": "("})}, "no regular expression"),
        ({"expect_tools": [{"name": "a", "argumets": {}}]}, "arguments"),
        ({"expect_state": {"a": 1}}, "nothing gives its state"),
        ({"expect_tools": "a", "tool_calls": [3]}, "is not a tool call"),
    ],
)
def test_mistakes_are_found_at_collection(tmp_path, columns, cause):
    with pytest.raises(InputError, match=cause):
        plan(tmp_path, cases=[{"id": "a", "text": "Hi", **columns}], tasks={"tools": {}})
