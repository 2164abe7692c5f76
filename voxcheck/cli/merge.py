"""`voxcheck merge STORE...`."""

from pathlib import Path

from voxcheck.core.backend import Calls
from voxcheck.core.command import Command
from voxcheck.core.settings import LocalPath
from voxcheck.core.text import counted
from voxcheck.engine.run.shards import merge_stores
from voxcheck.readers.options import find_root, read_options
from voxcheck.readers.text import shown


class Merge(Command):
    """Merge the caches that --vox-shard runs filled, so that one run can gate every case."""

    positional = ("stores",)

    stores: list[LocalPath]
    """The cache folder of every shard."""
    into: LocalPath | None = None
    """The cache to merge into. Default: the project's."""

    async def run(self, calls: Calls) -> int:
        into = self.into or read_options(find_root(Path.cwd())).cache
        copied = counted(merge_stores(self.stores, into), "file")
        print(f"Copied {copied} into {shown(into)}. Now run the suites without --vox-shard")
        return 0
