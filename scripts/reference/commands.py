"""The `voxcheck` program's commands, from their parsers."""

from collections.abc import Iterator

from scripts.reference.markdown import arguments, link, sentence, table
from voxcheck.cli import make_parser
from voxcheck.core.registry import registered

_SHARED = "--vox-cache"


def page() -> Iterator[str]:
    parsers = [make_parser(name)[1] for name in sorted(registered("commands"))]
    yield "# Commands"
    yield (
        "You run suites with `pytest` and its [options](options.md). The `voxcheck` program does "
        "the jobs around a run. Every command takes `--help`, and `--vox-cache DIR` to use another "
        "cache folder. Bad input gives exit status 2."
    )
    summaries = ((parser.description or "").partition("\n")[0] for parser in parsers)
    yield table(
        ["Command", "What it does"],
        ([link(f"`{p.prog}`"), sentence(s)] for p, s in zip(parsers, summaries, strict=True)),
    )
    for parser in parsers:
        yield f"## `{parser.prog}`"
        yield from map(sentence, (parser.description or "").split("\n\n"))
        own = [(typed, about) for typed, about in arguments(parser) if _SHARED not in typed]
        yield table(["Argument", "Meaning"], ([f"`{typed}`", about] for typed, about in own))
