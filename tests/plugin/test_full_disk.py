import pytest

from tests.plugin.release import dialogues
from voxcheck.engine.store.disk import Store
from voxcheck.readers.runs import read_run

# From the first file that matches on, every write stops halfway. Nor can files be linked.
FULL_DISK = """
    import errno, os, re
    from pathlib import Path

    write, full = Path.write_bytes, []

    def write_half(path, content):
        if not full and not re.search(os.environ.get("FULL_FROM", "$^"), path.as_posix()):
            return write(path, content)
        full.append(write(path, content[: len(content) // 2]))
        raise OSError(errno.ENOSPC, "No space left on device")

    def no_link(*paths):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    Path.write_bytes, os.link = write_half, no_link
"""
MOMENTS = [
    r"\.voxcheck/.*/answers/",
    r"runs/[^/]*/audio/",
    r"voxcheck-out/\.run\.json",
    r"report\.html",
]


def test_a_full_disk_fails_the_run_and_loses_nothing(release):
    model = {"use": "python:toys:speak", "version": "1"}
    release.write("conftest.py", FULL_DISK)
    first = release.define(dialogues(1), model).check().passed().run["id"]
    for count, moment in enumerate(MOMENTS, 2):
        release.define(dialogues(count), model)
        result = release.check(env={"FULL_FROM": moment}).failed("No space left on device")
        assert read_run(result.out / "runs" / first).run.verdict == "pass"
        assert result.run is None or (result.run["verdict"], result.cases) == ("inconclusive", [])
        assert "PASS" not in "".join(release.lines("voxcheck-out/summary.md"))
        assert not list(release.path.rglob("*.part"))
        store = Store(release.path / ".voxcheck", pytest.fail)
        assert all(store.get(file.name) for file in store.folder.glob("*/answers/*/*"))
