"""What stands at the top of the output folder is the latest run, whole, however that ended."""

import subprocess

import pytest

from tests.plugin.release import dialogue, dialogues
from voxcheck.readers.runs import read_run

FILES = ("run.json", "cases.jsonl", "report.html", "summary.md")


def top(project):
    return [(project.path / "voxcheck-out" / name).read_bytes() for name in FILES]


@pytest.mark.parametrize("accident", ["crash", "exit", "conftest", "module", "flag"])
def test_no_accident_leaves_the_last_pass(release, accident):
    first = release.run().passed().run["id"]
    before, arguments = top(release), ["--vox-relaese"] * (accident == "flag")
    if accident == "crash":
        release.define([dialogue("a", "die")])
    elif accident == "exit":
        release.write("native.py", "import ctypes\ndef speak(text): ctypes.CDLL(None).exit(0)")
        release.define(model="python:native:speak")
    elif accident == "conftest":
        release.write("conftest.py", "import not_installed")
    elif accident == "module":
        release.write("test_voice.py", "import not_installed\ndef test_it(expect): pass")
        arguments = ["test_voice.py"]
    result = release.run(*arguments)
    saved = read_run(result.out).run
    assert (result.status != 0, saved.verdict, saved.partial) == (True, "inconclusive", True)
    assert not set(top(release)) & set(before)
    assert read_run(result.out / "runs" / first).run.verdict == "pass"


def test_runs_with_nothing_of_ours_leave_it_as_it_was(release):
    release.run().passed()
    before = top(release)
    release.write("test_unit.py", "def test_it(): assert False")
    release.write("test_typo.py", "import not_installed")
    for arguments in (["test_unit.py", "-n", "2"], ["test_typo.py"], ["--co"], ["--help"]):
        release.run(*arguments)
        assert top(release) == before, arguments


def test_plain_tests_alone_make_a_partial_run(release):
    marker = "import pytest\n@pytest.mark.vox_cases([{'id': 'a', 'text': 'a'}], pass_rate=1)"
    release.write("test_plain.py", "def test_it(expect): pass")
    release.write("test_rate.py", f"{marker}\ndef test_it(case): pass")
    partial = [
        release.run(*names).passed().run["partial"]
        for names in ([], ["test_plain.py"], ["test_rate.py"])
    ]
    assert partial == [False, True, True]


def test_the_folder_ignores_itself_unless_it_holds_the_users_files(release):
    release.write("docs/notes.md", "mine")
    release.check().passed()
    release.check("--vox-out=docs").passed()
    subprocess.run(["git", "init", "-q"], cwd=release.path, check=True)
    listed = subprocess.check_output(["git", "status", "-suall"], cwd=release.path, text=True)
    assert ("voxcheck-out" in listed, "docs/notes.md" in listed) == (False, True)


def test_a_hung_model_costs_one_time_out_and_not_one_for_each_case(release):
    # In a thread of its own, which Python would also wait for at exit.
    hang = "async def speak(text): await asyncio.to_thread(time.sleep, 3600)"
    release.write("hung.py", f"import asyncio, time\n{hang}")
    release.define(dialogues(20), "python:hung:speak")
    result = release.check("-p", "pytest_timeout", "--timeout=1")
    assert (result.status, result.run["verdict"]) == (1, "inconclusive")
    assert result.output.count("Failed: Timeout") <= 2, result.output  # its report and its summary
    assert release.define(dialogues(2)).check("-p", "pytest_timeout", "--timeout=60").passed()
