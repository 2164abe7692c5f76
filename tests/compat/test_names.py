"""Every name that the manual has shown must keep importing."""

from importlib import import_module

import pytest

PUBLIC = {
    "": "Call Case Channel Clip Gate Suite Turn",
    ".assertions": "Audio Expect Expectation Judges Missed ModelFailed NotMeasured TaskJudge "
    "VoiceModel",
    ".assertions.errors": "Missed ModelFailed NotMeasured",
    ".audio.defects": "damage",
    ".backends.chat.limits": "ChatModel Limits",
    ".backends.local": "LocalModel",
    ".backends.piper": "Piper",
    ".cli.compare": "Compare",
    ".core.backend": "Backend Calls Pipeline",
    ".core.chat": "Chat Message Part Quote Said said",
    ".core.command": "Command",
    ".core.errors": "Crash Fatal InputError Outage Unreadable Unscored",
    ".core.metric": "PARTNER Metric Observed Row Use",
    ".core.requests": "Align Appraise Assess Embed Reply Request Respond Speak Transcribe",
    ".core.run": "AudioRecord CallCounts CaseRecord GateRecord Lead QualificationRecord "
    "Regression Run TaskRecord TurnRecord",
    ".core.score": "Fault Mark Score",
    ".faults": "FAULTS Damage Fault NotApplicable plant",
    ".core.task": "BackendJudge Judge Task",
    ".stats.estimators": "BalancedRate Estimator Mean Percentile Rate Ratio",
    ".strategies": "Script abbreviations addresses amounts channels codes dates defects faults "
    "phone_numbers scripts times",
    ".tasks.judges": "Delegate Recorded",
    ".tasks.prompting": "Answer PromptedJudge Quote",
    ".tasks.quality.task": "Quality",
}


@pytest.mark.parametrize("path", PUBLIC)
def test_it_imports(path):
    module = import_module(f"voxcheck{path}")
    assert [name for name in PUBLIC[path].split() if not hasattr(module, name)] == []
