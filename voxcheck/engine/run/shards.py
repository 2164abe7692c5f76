"""Joining the stores of a run's shards, each of which leaves a receipt when it has finished."""

import json
from collections.abc import Sequence
from pathlib import Path

from voxcheck.core.errors import InputError
from voxcheck.core.files import write_whole
from voxcheck.core.shard import Shard
from voxcheck.engine.store.disk import Store
from voxcheck.readers.text import shown

_RECEIPT = "shard.json"


def write_receipt(store: Path, shard: Shard, work: str) -> None:
    """Note that a shard has done its part of `work`, which is a hash of what all shards collect."""
    receipt = {"format": 1, "number": shard.number, "of": shard.of, "work": work}
    write_whole(store / _RECEIPT, json.dumps(receipt).encode())


def void_receipt(store: Path) -> None:
    """A store that is restored from a cache holds the receipt of an earlier run."""
    (store / _RECEIPT).unlink(missing_ok=True)


def merge_stores(shards: Sequence[Path], into: Path) -> int:
    """Copy every shard's answers into one store, and return how many files were new to it."""
    receipts = [_read_receipt(folder) for folder in shards]
    if len({(shard.of, work) for shard, work in receipts}) > 1:
        raise InputError("these shards ran different suites or settings. Run them all again")
    total = receipts[0][0].of
    if missing := sorted(set(range(1, total + 1)) - {shard.number for shard, _ in receipts}):
        named = ", ".join(str(Shard(number, total)) for number in missing[:20])
        raise InputError(f"shard {named} is missing. Run it, and name its cache too")
    target = Store(into, print)
    return sum(target.absorb(Store(folder, print)) for folder in shards)


def _read_receipt(store: Path) -> tuple[Shard, str]:
    try:
        receipt = json.loads((store / _RECEIPT).read_bytes())
        return Shard(receipt["number"], receipt["of"]), receipt["work"]
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{shown(store)} is not the cache of a shard that finished. Run that shard again"
        ) from None
