"""A missed fault beside its source, for the report."""

from voxcheck.audio.clip import Clip
from voxcheck.core.audit import Example
from voxcheck.core.case import Case, as_text
from voxcheck.core.files import write_whole
from voxcheck.engine.config import RunConfig
from voxcheck.engine.planting import Planting
from voxcheck.modes.transcribe import TRANSCRIPT

_LONGEST_SECONDS, _LEAD_SECONDS = 20, 5


def example(planting: Planting, case: Case, config: RunConfig) -> Example:
    """Its audio is left in the run's scratch folder. Of a long clip, only the fault's part is."""
    made = planting.plant(case)
    if made.source is None or made.damage is None:
        source, broken = (as_text(each.tags[TRANSCRIPT]) for each in (case, made.case))
        return Example(case=case.id, source=source, broken=broken, is_audio=False)
    is_long = made.damage.clip.seconds > _LONGEST_SECONDS
    offset = max(0.0, made.damage.start - _LEAD_SECONDS) * is_long

    def kept(clip: Clip) -> str:
        first = min(round(offset * clip.rate), clip.frames - 1)
        part = Clip(clip.samples[first : first + _LONGEST_SECONDS * clip.rate], clip.rate)
        write_whole(config.scratch / (name := f"{part.digest[:32]}.wav"), part.to_wav())
        return name

    start = round(made.damage.start - offset, 2)
    return Example(
        case=case.id, source=kept(made.source), broken=kept(made.damage.clip), start=start
    )
