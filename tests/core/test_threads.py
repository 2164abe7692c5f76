import os

from voxcheck.engine.requests.causes import explain


def test_a_variable_that_goes_while_a_cause_is_written_breaks_nothing(monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-0123456789")
    names = [*os.environ, "GONE_SINCE_IT_WAS_LISTED"]
    with monkeypatch.context() as patch:
        patch.setattr(type(os.environ), "__iter__", lambda _: iter(names))
        cause = explain(ValueError("sk-0123456789 was refused"))
    assert cause.endswith(" was refused")
    assert "0123456789" not in cause
