"""The public home of `damage`. The faults themselves are in `voxcheck.faults`."""

from voxcheck.faults.catalogue import DEFECTS, Damage, damage
from voxcheck.faults.fault import Fault as Defect
from voxcheck.faults.fault import Placement

__all__ = ["DEFECTS", "Damage", "Defect", "Placement", "damage"]
