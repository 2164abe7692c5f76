"""`voxcheck build safety`: unsafe variants of safe dialogues, each with one turn replaced."""

from voxcheck.tools.safety.build.command import BuildSafety

__all__ = ["BuildSafety"]
