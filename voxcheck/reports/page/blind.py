"""A page on which someone rates a random sample of a run. It holds nothing that a judge said."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from voxcheck.core.errors import InputError
from voxcheck.core.run import CaseRecord
from voxcheck.readers.ratings import RANDOM
from voxcheck.readers.runs import SavedRun
from voxcheck.reports.page.document import render_scripted
from voxcheck.reports.page.embedding import embedded, present
from voxcheck.reports.page.material import Material
from voxcheck.reports.page.sections import Section
from voxcheck.reports.page.sheets import for_rating, sheet
from voxcheck.reports.page.sounds import Sounds

_MOST_BYTES = 400_000_000
"""Browsers cannot open much more."""


class Sample(NamedTuple):
    section: Section
    cases: list[tuple[str, CaseRecord]]
    """In the order in which they are rated, each after its variant's name."""


def render_blind_page(saved: SavedRun, samples: Sequence[Sample], seed: int) -> str:
    """Raises an InputError rather than leave audio out, which would bias the sample."""
    material = Material(Sounds(saved, wanted=True))
    sheets = [
        sheet(section) | {"clips": [_clip(material, section, *each) for each in cases]}
        for section, cases in samples
    ]
    material.sounds.encode(_MOST_BYTES)
    for sound in material.sounds.table():
        if sound.get("absent") == "gone":
            raise InputError(
                f"{sound['file'] or 'some audio'} is in the sample, but is missing or has changed "
                "since the run. Run the suite again, without --vox-no-audio"
            )
    if left_out := list(material.sounds.left_out()):
        raise InputError(f"a page cannot hold {', '.join(left_out)}. Draw fewer or shorter cases")
    about = {"run": saved.run.id, "chosenBy": RANDOM, "seed": seed, "sheets": sheets}
    return render_scripted(
        "blind.html", ["blind"], {"sample": embedded(about), **material.blocks(files=False)}
    )


def _clip(material: Material, section: Section, variant: str, case: CaseRecord) -> dict[str, Any]:
    heard = {**material.take(case), "reference": material.audio(case.reference)}
    return {
        "id": case.id,
        "variant": variant,
        **present(heard | for_rating(section, case, case.case())),
    }
