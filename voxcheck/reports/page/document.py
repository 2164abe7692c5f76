"""A template, its style, its scripts and its data as one file that makes no request."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

_ASSETS = Path(__file__).with_name("assets")
_COMMON_SCRIPTS = ("dom", "data", "sound", "player", "store", "export", "rating")


def render_template(name: str, **values: Any) -> str:
    templates = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style = Markup((_ASSETS / "report.css").read_text("utf-8"))
    return templates.get_template(name).render(style=style, **values)


def render_scripted(
    name: str, scripts: Sequence[str], blocks: Mapping[str, str], **values: Any
) -> str:
    """A page that plays and rates. `blocks` are its data, and must hold no `<`."""
    files = (_ASSETS / f"{each}.js" for each in (*_COMMON_SCRIPTS, *scripts))
    script = "\n".join(file.read_text("utf-8") for file in files)
    return render_template(
        name,
        blocks={title: Markup(data) for title, data in blocks.items()},
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **values,
    )
