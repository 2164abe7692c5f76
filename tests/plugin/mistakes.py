"""A release that passes, and a catalogue of mistakes that must each stop it.

A mistake edits the project, and returns any arguments that it adds to the command. Its decorator
holds the words that the run must say. Add every new way to a false green here.
"""

import shutil

from tests.plugin.release import SUITE, Release, dialogues
from tests.project import tone

COMMAND = ("--vox-release", "--vox-baseline=baseline")
GATES = {"consistent_rate": {"min": 0.75}, "trend": {"metric": "consistent_rate"}}
GATES["trend"]["max_regression"] = 0.01
MODEL = {"use": "python:voice:speak", "version": "1", "checkpoint": "weights/voice.txt"}
JUDGE = {"use": "python:ears:judge", "version": "1"}
VOICE = """
    from pathlib import Path

    import toys

    def speak(text, checkpoint):
        return toys.speak(text, weights=Path(__file__).parent.parent / checkpoint)
"""
EARS = """
    import rule
    import toys

    def judge(case, strict=True):
        return toys.judge(case) * rule.LISTENS
"""
VOICE_TEST = """
    def test_greeting(expect, voice_model):
        assert voice_model

    @__import__("pytest").mark.xfail
    def test_a_known_miss(expect):
        raise AssertionError
"""
CONFTEST = """
    import pytest

    @pytest.fixture
    def vox_model():
        return lambda text: None
"""
MISTAKES = {}


class Gated(Release):
    """Its suites are in `suites/`, and its weights and its settings at the root."""

    def build(self):
        for name in ("toys.py", "low.wav", "high.wav", "judge.vox.yaml", "cases.jsonl"):
            (self.path / "suites").mkdir(exist_ok=True)
            (self.path / name).rename(self.path / "suites" / name)
        for name in (SUITE, "pytest.ini"):
            (self.path / name).unlink()
        self.write("pyproject.toml", "[tool.pytest.ini_options]\n[tool.voxcheck]\nkeep_runs = 9")
        self.write("weights/voice.txt", "220")
        self.write("suites/voice.py", VOICE)
        self.write("suites/ears.py", EARS)
        self.write("suites/rule.py", "LISTENS = True")
        self.write("conftest.py", CONFTEST)
        self.write("test_voice.py", VOICE_TEST)
        self.write("test_other.py", "import pytest\npytest.importorskip('not_installed')")
        self.state()
        self.run("--vox-out=baseline", out="baseline").failed("--vox-baseline=baseline")
        self.run(*COMMAND).passed()
        return self

    def copy(self, path):
        shutil.copytree(self.path, path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.pyc"))
        copied = object.__new__(Gated)
        copied.path = path
        return copied

    def state(self, cases=None, model=MODEL, **entry):
        entry = {"judge": JUDGE, "qualified_by": "judge.vox.yaml", "gates": GATES} | entry
        tasks = {"speaker": {key: value for key, value in entry.items() if value is not None}}
        self.suite("suites/release", cases=cases or dialogues(12), model=model, tasks=tasks)

    def edit(self, name, old, new):
        self.write(name, (self.path / name).read_text().replace(old, new))

    def prepend(self, name, code):
        self.write(name, f"{code}\n{(self.path / name).read_text()}")


def mistake(kind, says):
    def register(apply):
        MISTAKES[apply.__name__] = kind, apply, says
        return apply

    return register


@mistake("model", "consistent_rate")
def new_weights_under_the_old_path(p):
    p.write("weights/voice.txt", "440")


@mistake("model", "the model failed")
def a_model_that_returns_no_bytes(p):
    p.edit("suites/voice.py", "return toys", "return b'' and toys")


@mistake("model", "ended the process")
def a_native_library_that_exits(p):
    p.edit("suites/voice.py", "return toys", "__import__('ctypes').CDLL(None).exit(0); return toys")


@mistake("model", "ended the process")
def a_model_that_exits_at_import(p):
    p.prepend("suites/voice.py", "import os; os._exit(0)")


@mistake("model", "Remove the stale one")
def a_stale_output_beside_the_new_one(p):
    for case in dialogues(12):
        for turn in (1, 2, 3):
            p.audio(f"suites/made/{case['id']}/{turn}.wav")
    p.audio("suites/made/good0/3.flac", tone(440))
    p.state(model="folder:made")


@mistake("judge", "qualification")
def a_module_that_the_judge_imports_goes_deaf(p):
    p.write("suites/rule.py", "LISTENS = False")


@mistake("judge", "recorded before this run")
def recorded_answers_beside_a_live_model(p):
    cases = [case | {"answer": []} for case in dialogues(12)]
    gates = {"consistent_rate": {"min": 0.75}}
    p.state(cases, judge="recorded", qualified_by=None, unqualified="trusted", gates=gates)


@mistake("judge", "judge not checked")
def a_judge_that_is_never_qualified(p):
    p.state(qualified_by=None)


@mistake("judge", "could fail")
def a_qualification_that_cannot_fail(p):
    p.edit("suites/judge.vox.yaml", "min: 0.9", "min: 0")
    p.edit("suites/judge.vox.yaml", "max: 0.1", "max: 1")


@mistake("judge", "no blocking gate on recall")
def a_judge_that_is_tried_on_false_alarms_alone(p):
    p.edit("suites/judge.vox.yaml", "min: 0.9", "advisory: true")


@mistake("judge", "covers the language")
def a_judge_that_is_tried_in_another_language(p):
    p.edit("suites/judge.vox.yaml", "    gates:", "    scope: {language: de}\n    gates:")
    p.state([case | {"language": "en"} for case in dialogues(12)])


@mistake("judge", "it is a object")
def a_judge_that_returns_an_object(p):
    p.edit("suites/ears.py", "return toys", "return object() or toys")


@mistake("baseline", "strict was not set")
def a_setting_added_to_the_judge(p):
    p.state(judge=JUDGE | {"strict": False})


@mistake("baseline", "only 1 of 12 earlier cases")
def a_case_list_that_shrinks(p):
    p.state(dialogues(1))


@mistake("baseline", "--vox-accept-baseline=")
def a_red_job_retried_against_its_own_output(p):
    p.state(dialogues(8, odd=4), gates={"trend": GATES["trend"]})
    p.run(*COMMAND).failed()
    return ["--vox-baseline=voxcheck-out"]


@mistake("baseline", "does not exist")
def a_baseline_that_was_not_fetched(p):
    shutil.rmtree(p.path / "baseline", ignore_errors=True)


@mistake("files", "Rename it to release.vox.yaml")
def a_misnamed_suite(p):
    (p.path / "suites" / SUITE).rename(p.path / "suites/release.yaml")


@mistake("files", "is in release_suites")
def a_pytest_ini_beside_the_suites(p):
    p.edit("pyproject.toml", "keep_runs = 9", "release_suites = ['more/lost.vox.yaml']")
    p.write("suites/pytest.ini", "[pytest]")
    return ["suites"]


@mistake("files", "no gate could have failed")
def limits_that_cannot_fail(p):
    p.state(gates={"consistent_rate": {"min": 0}})


@mistake("files", "Is min meant?")
def a_limit_on_the_wrong_side(p):
    p.state(gates={"consistent_rate": {"max": 0.75}})
    p.edit("suites/voice.py", "toys.speak(text,", "toys.speak(text.replace('last', 'odd'),")


@mistake("files", "not_installed")
def a_conftest_that_cannot_be_imported(p):
    p.prepend("conftest.py", "import not_installed")


@mistake("files", "sys.exit(0)")
def a_conftest_that_exits(p):
    p.prepend("conftest.py", "raise SystemExit(0)")


@mistake("files", "nothing to do")
def a_plugin_that_ends_pytest_with_status_0(p):
    p.prepend("conftest.py", "def pytest_sessionstart(): pytest.exit('nothing to do', 0)")


@mistake("files", "test_voice.py could not be collected")
def a_test_module_that_cannot_be_imported(p):
    p.prepend("test_voice.py", "import not_installed")


@mistake("selection", "test_greeting did not run")
def a_skipped_voice_test(p):
    p.edit("test_voice.py", "def test", "@__import__('pytest').mark.skip\ndef test")


@mistake("selection", "test_greeting did not run")
def a_deselected_voice_test(p):
    return ["--deselect=test_voice.py"]


@mistake("selection", "test_greeting did not run")
def a_voice_test_that_gives_up_as_an_expected_failure(p):
    p.edit("test_voice.py", "assert voice_model", "__import__('pytest').xfail('no GPU')")


@mistake("selection", "test_voice.py has voice tests, and was skipped")
def a_module_lost_to_importorskip(p):
    p.prepend("test_voice.py", "import pytest; pytest.importorskip('not_installed')")


@mistake("selection", "suites has voice tests, and was skipped")
def a_folder_lost_to_importorskip(p):
    p.write("suites/conftest.py", "import pytest; pytest.importorskip('not_installed')")


@mistake("selection", "no cases")
def a_pass_rate_over_no_cases(p):
    marker = "import pytest\n@pytest.mark.vox_cases([], pass_rate=0.9)"
    p.write("test_empty.py", f"{marker}\ndef test_each(case): pass")


@mistake("selection", "test_each")
def a_pass_rate_whose_other_parameter_is_empty(p):
    marker = "import pytest\n@pytest.mark.vox_cases([{'id': 'a', 'text': 'a'}], pass_rate=0.9)"
    other = "@pytest.mark.parametrize('voice', [])"
    p.write("test_no_voice.py", f"{marker}\n{other}\ndef test_each(case, voice): pass")


@mistake("selection", "case[bad0] did not run")
def a_must_pass_case_that_is_deselected(p):
    cases = dialogues(11, odd=1)
    cases[-1]["must_pass"] = True
    p.state(cases, gates={"consistent_rate": {"min": 0.75}})
    return ["-k", "not bad0"]


@mistake("selection", "did not run")
def only_the_cases(p):
    return ["-m", "not vox_gate"]
