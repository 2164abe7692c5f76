"""Following a page as its reader would. docs/extend/contributing.md gives the conventions."""

import re
from contextlib import contextmanager
from pathlib import PurePath

from tests.docs import fragments
from tests.docs.commands import RUNNABLE, check_command, read_commands, split_console

_CI_FILES = (".github/", ".gitlab-ci")


def follow(page, project, shell):
    """Runs or checks each block in turn, and then looks for the output that the page shows."""
    reader = _Reader(page, project, shell)
    for block in page.blocks():
        with _blamed(block):
            reader.read(block)
    reader.run_the_rest()
    printed = _loosely(shell.printed)
    for block, line in reader.shown:
        pattern = ".*".join(re.escape(_loosely(part)) for part in line.split("..."))
        with _blamed(block):
            assert re.search(pattern, printed), f"nothing printed {line!r}:\n{shell.printed}"


@contextmanager
def _blamed(block):
    try:
        yield
    except Exception as error:
        error.add_note(f"in the block at {block.place}")
        raise


class _Reader:
    def __init__(self, page, project, shell):
        self.page, self.project, self.shell = page, project, shell
        self.scratch = project.path.with_name(f"{project.path.name}-fragments")
        self.scratch.mkdir()
        self.waiting = {}
        """The suites, tests and modules that were written, and that nothing has run yet."""
        self.shown = []
        """Each line of output that the page shows, with its block."""

    def read(self, block):
        if block.language == "sh":
            self._commands(block, block.text, run=self.page.is_walkthrough)
        elif block.language == "console":
            script, output = split_console(block.text)
            assert script, "a console block has a `$ ` before each command"
            self._commands(block, script, run=self.page.is_walkthrough or bool(output))
            self.shown += [(block, line) for line in output if block.runs]
        elif block.language == "text" and not block.file:
            if block.marker != "not an example":
                self.shown += [(block, line) for line in block.text.splitlines()]
        elif block.file and block.runs:
            self._save(block)
        else:
            self._check(block)

    def run_the_rest(self):
        tests = [name for name in self.waiting if _is_test(name)]
        if tests:
            with _blamed(self.waiting[tests[0]]):
                self._run(["pytest", *tests])
        elif not self.shell.history:
            for name, block in self.waiting.items():
                with _blamed(block):
                    self._run(["python", name])

    def _save(self, block):
        if block.file in self.waiting and _is_test(block.file):
            self._run(["pytest", block.file])
        self.project.write(block.file, block.text)
        if block.file.endswith((".py", ".vox.yaml")):
            self.waiting[block.file] = block
        if block.language == "python":
            fragments.check_python(block.text)
        elif block.file.startswith(_CI_FILES):
            fragments.check_ci_file(block.text)
        elif block.language == "toml":
            fragments.check_toml(block.text, self.scratch)

    def _check(self, block):
        if block.language == "yaml" and (block.file or "").startswith(_CI_FILES):
            fragments.check_ci_file(block.text)
        elif block.language == "yaml":
            fragments.check_yaml(block.text, self.project.path)
        elif block.language == "python":
            fragments.check_python(block.text)
            if block.runs:
                script = self.project.write(f"example_{len(self.shell.history)}.py", block.text)
                self._run(["python", script.name])
        elif block.language in ("json", "jsonl", "csv"):
            fragments.check_table(block.text, block.language, self.scratch)
        elif block.language == "toml":
            fragments.check_toml(block.text, self.scratch)
        else:
            raise AssertionError(f"nothing checks a block in the language {block.language!r}")

    def _commands(self, block, script, *, run):
        for command in read_commands(script):
            check_command(command)
            if run and block.runs and command.words[0] in RUNNABLE:
                output = self._run(command.words, command.variables, fails=command.fails)
                if command.redirect:
                    self.project.write(command.redirect, output)

    def _run(self, words, variables=(), *, fails=False):
        status, output = self.shell.run(words, variables)
        assert status == int(fails), f"`{' '.join(words)}` ended with {status}:\n{output}"
        if words[0] == "pytest":
            paths = [w.partition("::")[0] for w in words[1:]]
            paths = [path for path in paths if (self.project.path / path).exists()] or ["."]
            self.waiting = {
                name: block
                for name, block in self.waiting.items()
                if not any(PurePath(name).is_relative_to(path) for path in paths)
            }
        return output


def _is_test(name):
    return name.endswith(".vox.yaml") or PurePath(name).match("test_*.py")


def _loosely(text):
    """Figures differ from one machine to the next, and columns are as wide as their figures."""
    text = re.sub(r"-?\d[\da-f.,-]*\d|\d", "0", text)
    return re.sub(r"[^\S\n]+", " ", text).strip()
