"""Named, seeded ways to break speech. Audits, qualifications, channels and builders share them."""

from voxcheck.faults.catalogue import FAULTS, Damage, plant
from voxcheck.faults.fault import Fault, NotApplicable

__all__ = ["FAULTS", "Damage", "Fault", "NotApplicable", "plant"]
