"""The `voxcheck` program. Its commands are whatever is registered under `voxcheck.commands`."""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import version
from inspect import getdoc
from pathlib import Path

from voxcheck.audio.codec import AudioError
from voxcheck.cli.arguments import add_fields, given_values
from voxcheck.core.command import Command
from voxcheck.core.errors import InputError, Unscored, condensed, unknown
from voxcheck.core.registry import load_registered, registered
from voxcheck.core.text import aligned, one_line
from voxcheck.engine.requests.session import with_calls
from voxcheck.readers.options import find_root, read_options

_BAD_INPUT, _INTERRUPTED, _CLOSED = 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        return _run(words)
    except BrokenPipeError:  # as under `| head`
        return _CLOSED
    except (InputError, Unscored, AudioError, OSError) as error:
        for problem in condensed(getattr(error, "problems", [str(error)])):
            print(f"voxcheck: {one_line(problem, 1000)}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(words: list[str]) -> int:
    if words == ["--version"]:
        print(f"voxcheck {version('voxcheck')}")
        return 0
    if (name := find_command(words)) is None:
        return _list_commands(words)
    command, parser = make_parser(name)
    values = given_values(parser.parse_args(words[name.count(".") + 1 :]), command)
    if (store := values.pop("vox_cache", None)) is None:
        own = read_options(find_root(Path.cwd())).cache
        store = own if command.starts_store or own.exists() else None
    return with_calls(command.parse(values).run, store)


def find_command(words: Sequence[str]) -> str | None:
    """The registered name of the command that these arguments begin with."""
    names = registered("commands")
    return next((name for name in (".".join(words[:2]), *words[:1]) if name in names), None)


def make_parser(name: str) -> tuple[type[Command], ArgumentParser]:
    command = _command(name)
    parser = ArgumentParser(
        f"voxcheck {name.replace('.', ' ')}",
        description=getdoc(command),
        formatter_class=RawDescriptionHelpFormatter,
    )
    add_fields(parser, command)
    about = "The folder that caches the answers of models and judges. Default: .voxcheck."
    parser.add_argument("--vox-cache", metavar="DIR", type=Path, help=about)
    return command, parser


def _command(name: str) -> type[Command]:
    return load_registered("commands", "command", name, Command)  # type: ignore[type-abstract]


def _list_commands(words: list[str]) -> int:
    asked = [word for word in words if word not in ("-h", "--help")]
    names = {name.replace(".", " "): name for name in sorted(registered("commands"))}
    listed = [spoken for spoken in names if spoken.split()[: len(asked)] == asked]
    if not listed:
        raise InputError(unknown("command", " ".join(asked[:2]), names))
    print("Suites run with pytest. These commands do the rest; each has --help.\n")
    rows = [[f"  voxcheck {spoken}", _summary(names[spoken])] for spoken in listed]
    print("\n".join(aligned(rows)))
    return 0 if asked != words else _BAD_INPUT


def _summary(name: str) -> str:
    try:
        return (getdoc(_command(name)) or "").split("\n")[0]
    except InputError as error:  # one broken package must not hide the other commands
        return one_line(error)
