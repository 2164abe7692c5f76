"""Reading the commands in a block, and checking them without running them."""

import re
import shlex
import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from _pytest.config import get_config

from tests.project import ROOT
from voxcheck.cli import find_command, make_parser
from voxcheck.cli.arguments import given_values
from voxcheck.plugin.flags import chosen_options

RUNNABLE = ("pytest", "voxcheck", "cp", "mv", "mkdir")
_SOMEONE_ELSES = ("cd", "export", "git", "source", ".", "dask", "apt-get", "sudo", "echo", "rm")


@dataclass(frozen=True)
class CommandLine:
    words: list[str]
    variables: dict[str, str]
    """Those that are set in front of it."""
    redirect: str | None
    """The file after `>`."""
    fails: bool


def read_commands(script):
    for line in script.replace("\\\n", " ").splitlines():
        words = shlex.split(line, comments=True)
        while words:
            own = list(takewhile(lambda word: word != "&&", words))
            words = words[len(own) + 1 :]
            variables = list(takewhile(re.compile(r"[A-Z_]+=").match, own))
            own, redirect = (own[:-2], own[-1]) if own[-2:-1] == [">"] else (own, None)
            program, *arguments = own[len(variables) :] or ["export"]
            yield CommandLine(
                [program.rpartition("/")[2], *arguments],
                dict(each.split("=", 1) for each in variables),
                redirect,
                fails=" # fails" in line,
            )


def split_console(text):
    """The commands of a session with `$ ` prompts, and the lines that they print."""
    lines = text.replace("\\\n", " ").splitlines()
    script = "\n".join(line[2:] for line in lines if line.startswith("$ "))
    return script, [line for line in lines if not line.startswith("$ ")]


def check_command(command):
    program, *arguments = command.words
    if program in ("python", "python3") and arguments[0] == "-m":
        program, *arguments = arguments[1:]
    if program == "pytest":
        _check_pytest(arguments)
    elif program == "voxcheck":
        _check_voxcheck(arguments)
    elif program == "make":
        _check_make(arguments)
    elif program == "pip":
        _check_extras(arguments)
    elif program in ("python", "python3"):
        _check_script(ROOT / arguments[0], arguments[1:])
    elif program.startswith(("benchmarks", "scripts", "tests.")):
        path = ROOT / program.replace(".", "/")
        _check_script(path / "__main__.py" if path.is_dir() else f"{path}.py", arguments)
    elif not (ROOT / ".ci" / program).is_file():
        known = (*RUNNABLE, *_SOMEONE_ELSES, "venv", "ruff", "mypy", "lint-imports")
        assert program in known, f"nothing checks the program {program!r}"


@cache
def _pytest_config():
    config = get_config()
    for plugin in ("voxcheck.plugin", "xdist.plugin", "allure_pytest.plugin"):
        config.pluginmanager.import_plugin(plugin)
    config._rootpath = ROOT
    return config


def _check_pytest(arguments):
    config = _pytest_config()
    # A CI service fills these in.
    arguments = [re.sub(r"\$\{\{.*?}}|\$\{?\w+}?", "1", each) for each in arguments]
    flags, unknown = config._parser.parse_known_and_unknown_args(arguments)
    assert not unknown, f"pytest has no option {unknown[0]}"
    chosen_options(config, flags)


def _check_voxcheck(arguments):
    if arguments in (["--help"], ["--version"]):
        return
    name = find_command(arguments)
    assert name, f"voxcheck has no command {arguments[0]!r}"
    command, parser = make_parser(name)
    if "--help" in arguments:
        return
    try:
        values = given_values(parser.parse_args(arguments[name.count(".") + 1 :]), command)
    except SystemExit:
        raise AssertionError(f"`voxcheck {' '.join(arguments)}` is refused") from None
    values.pop("vox_cache", None)
    command.parse(values)


def _check_make(arguments):
    makefile = (ROOT / "Makefile").read_text()
    for argument in arguments:
        name, is_variable, _ = argument.partition("=")
        pattern = rf"\$\({name}\)" if is_variable else rf"^{re.escape(name)}:"
        assert re.search(pattern, makefile, re.M), f"the Makefile has no {name}"


def _check_extras(arguments):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for listed in re.findall(r"(?:\.|voxcheck)\[(.*?)]", " ".join(arguments)):
        for extra in listed.split(","):
            assert extra in project["optional-dependencies"], f"there is no extra {extra!r}"


def _check_script(path, arguments):
    """Benchmarks take minutes and need data, so their flags are only looked for."""
    source = (ROOT / path).read_text()
    for flag in re.findall(r"(?:^| )(--[\w-]+)", " ".join(arguments)):
        assert f'"{flag}"' in source, f"{path} has no {flag}"
