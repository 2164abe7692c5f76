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
    add(
        "--vox-model",
        metavar="SPEC",
        help="Test this model in place of each suite's own. SPEC is kind:name, or a mapping in "
        "braces with settings: '{use: piper:new.onnx, noise_scale: 0}'.",
    )
    add(
        "--vox-judge",
        metavar="TASK=SPEC",
        action="append",
        default=[],
        help="Use this judge for a task, as in words=whisper:small. May be repeated.",
    )
    add(
        "--vox-release",
        action="store_true",
        help="Run as a release gate: fail unless every gate ran and every judge is qualified.",
    )
    add(
        "--vox-baseline",
        metavar="RUN",
        help="The earlier run that max_regression compares with: its folder, or its run.json.",
    )
    add(
        "--vox-accept-baseline",
        metavar="ID",
        help="Accept the run with this id as the baseline even though it did not pass.",
    )
    add(
        "--vox-audit",
        action="store_true",
        help="In place of a normal run, plant faults in a sample of each suite's cases and "
        "report which of them the gates catch.",
    )
    add(
        "--vox-audit-require",
        metavar="FAULTS",
        action="append",
        help="Fail the audit unless these faults are caught. Give a comma-separated list, or "
        "`all` for every fault that applies.",
    )
    add(
        "--vox-audit-sample",
        metavar="N",
        type=int,
        help="How many cases the audit uses. Default: 20.",
    )
    add(
        "--vox-audit-seed",
        metavar="N",
        type=int,
        help="The random seed for the audit's sample and faults. Default: 0.",
    )
    add(
        "--vox-out",
        metavar="DIR",
        help="The folder for results and reports. Default: voxcheck-out.",
    )
    add(
        "--vox-cache",
        metavar="DIR",
        help="The folder that caches the answers of models and judges. Default: .voxcheck.",
    )
    add("--vox-no-audio", action="store_true", help="Keep all audio out of the reports.")
    add(
        "--vox-shard",
        metavar="I/N",
        help="Run part I of N of the cases into the cache, and gate nothing. `voxcheck merge` "
        "joins the parts.",
    )
    add("--vox-cluster", metavar="ADDRESS", help="Run models and judges on this Dask scheduler.")
    add(
        "--vox-offline",
        action="store_true",
        help="Call no hosted service, and use its cached answers. Local models still run.",
    )
    add(
        "--vox-budget",
        metavar="AMOUNT",
        type=float,
        help="Stop calling hosted services at this total cost. Each needs its `prices` set.",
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
    given |= _audit_options(flags)
    for name in ("out", "cache", "baseline"):
        # An unset variable in a CI script must not quietly mean "no baseline".
        if (path := getattr(flags, f"vox_{name}")) == "":
            raise InputError(f"--vox-{name} is empty. Give it a path, or leave it out")
        given[name] = path and config.invocation_params.dir / Path(path).expanduser()
    if flags.vox_budget is not None and not 0 <= flags.vox_budget < math.inf:
        raise InputError(f"--vox-budget is {flags.vox_budget}. Give an amount of 0 or more")
    return options._replace(**{name: value for name, value in given.items() if value is not None})


def _audit_options(flags: Namespace) -> dict[str, Any]:
    given = {name: getattr(flags, f"vox_audit_{name}") for name in ("require", "sample", "seed")}
    if not flags.vox_audit:
        # A CI job that lost the flag must not pass as though the faults had been caught.
        if stray := [name for name, value in given.items() if value is not None]:
            raise InputError(f"--vox-audit-{stray[0]} belongs to an audit. Add --vox-audit")
        return {}
    if flags.vox_release or flags.vox_shard is not None:
        other = "--vox-release" if flags.vox_release else "--vox-shard"
        raise InputError(f"an audit leaves no record of a run. Give {other} to a run of its own")
    for name, least in (("sample", 1), ("seed", 0)):
        if given[name] is not None and given[name] < least:
            raise InputError(f"--vox-audit-{name} is {given[name]}. Give {least} or more")
    if given["require"] is not None:
        given["require"] = tuple(",".join(given["require"]).replace(",", " ").split() or [""])
    return {"audit": True, "release": False} | {f"audit_{k}": v for k, v in given.items()}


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

    shown = described(spec)
    return shown if isinstance(shown, str) else json.dumps(shown, ensure_ascii=False)
