"""The `--vox-*` options."""

import json
import math
from argparse import Namespace
from pathlib import Path
from typing import Any

import pytest

from voxcheck.core.errors import InputError
from voxcheck.core.shard import Shard
from voxcheck.readers.options import Options, read_options


def add_flags(parser: pytest.Parser) -> None:
    add = parser.getgroup("voxcheck", "voice model gates").addoption
    add("--vox-model", metavar="SPEC", help="Test this model in place of each suite's own.")
    add(
        "--vox-judge",
        metavar="TASK=SPEC",
        action="append",
        default=[],
        help="Use this judge for a task. May be repeated.",
    )
    add(
        "--vox-release",
        action="store_true",
        help="Fail unless every gate ran and every judge was checked.",
    )
    add("--vox-baseline", metavar="RUN", help="The run that max_regression compares with.")
    add(
        "--vox-accept-baseline",
        metavar="ID",
        help="Let the run with this id be the baseline, although it did not pass.",
    )
    add("--vox-out", metavar="DIR", help="Where runs are saved. Default: voxcheck-out.")
    add("--vox-cache", metavar="DIR", help="The store of answers. Default: .voxcheck.")
    add("--vox-no-audio", action="store_true", help="Keep all audio out of the reports.")
    add("--vox-shard", metavar="I/N", help="Only fill the store, for part I of N of the cases.")
    add("--vox-cluster", metavar="ADDRESS", help="Run models and judges on this Dask scheduler.")
    add("--vox-offline", action="store_true", help="Ask no service; use its stored answers.")
    add(
        "--vox-budget",
        metavar="AMOUNT",
        type=float,
        help="Stop asking services at this cost, in the currency of their prices.",
    )


def chosen_options(config: pytest.Config, flags: Namespace) -> Options:
    """The project's defaults, overridden by the command line."""
    options = read_options(config.rootpath, config.invocation_params.dir)
    given: dict[str, Any] = {
        "model": flags.vox_model and _spec("--vox-model", flags.vox_model),
        "judges": {**options.judges, **dict(map(_judge, flags.vox_judge))},
        "release": flags.vox_release or None,
        "offline": flags.vox_offline or None,
        "audio": False if flags.vox_no_audio else None,
        "accept_baseline": flags.vox_accept_baseline,
        "budget": flags.vox_budget,
        "cluster": flags.vox_cluster,
    }
    if flags.vox_shard is not None:
        if flags.vox_release:
            raise InputError("a shard gates nothing. Give --vox-release to the run after the merge")
        given |= {"shard": Shard.parse(flags.vox_shard), "release": False}
    for name in ("out", "cache", "baseline"):
        # An unset variable in a CI script must not quietly mean "no baseline".
        if (path := getattr(flags, f"vox_{name}")) == "":
            raise InputError(f"--vox-{name} is empty. Give it a path, or leave it out")
        given[name] = path and config.invocation_params.dir / Path(path).expanduser()
    if flags.vox_budget is not None and not 0 <= flags.vox_budget < math.inf:
        raise InputError(f"--vox-budget is {flags.vox_budget}. Give an amount of 0 or more")
    return options._replace(**{name: value for name, value in given.items() if value is not None})


def repeated_flags(config: pytest.Config) -> list[str]:
    """The flags that a command needs in order to rerun a case as it ran here."""
    flags = config.option
    folders = {name: getattr(flags, f"vox_{name}") for name in ("cache", "out")}
    return [
        *([f"--vox-model={_typed(_spec('', flags.vox_model))}"] if flags.vox_model else []),
        *(f"--vox-judge={task}={_typed(spec)}" for task, spec in map(_judge, flags.vox_judge)),
        *(f"--vox-{name}={folder}" for name, folder in folders.items() if folder),
        *(["--vox-offline"] if flags.vox_offline else []),
        *(["--vox-no-audio"] if flags.vox_no_audio else []),
    ]


def override_flags(config: pytest.Config) -> list[str]:
    """What the command line replaces: `--vox-model`, and `--vox-judge TASK` for each task."""
    judges = [f"--vox-judge {_judge(text)[0]}" for text in config.option.vox_judge]
    return judges if config.option.vox_model is None else ["--vox-model", *judges]


def _judge(text: str) -> tuple[str, Any]:
    task, equals, spec = text.partition("=")
    if not (task and equals and spec):
        raise InputError(f"--vox-judge {text}: write TASK=SPEC, such as speaker=ge2e")
    return task.strip(), _spec("--vox-judge", spec)


def _spec(flag: str, text: str) -> Any:
    if not text.lstrip().startswith("{"):
        return text
    from voxcheck.readers.yaml_file import parse_yaml

    return parse_yaml(text, flag)


def _typed(spec: Any) -> str:
    """A spec as it can be typed again, but for its secrets."""
    from voxcheck.engine.store.encoding import described

    return spec if isinstance(spec, str) else json.dumps(described(spec), ensure_ascii=False)
