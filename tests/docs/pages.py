"""The manual's pages, with their fenced blocks, links and headings."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

from tests.project import ROOT

_FILE_NAME = re.compile(r"# ([\w./-]*\.\w+)(,.*)?\n")
_TITLE = re.compile(r'title="(.+)"')


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    text: str
    file: str | None
    """The file that a reader is to save it as."""
    marker: str
    """The HTML comment on the line above it."""

    @property
    def runs(self):
        return not re.match(r"not run: \w", self.marker)


@dataclass(frozen=True)
class Page:
    path: Path
    root: Path = ROOT

    @property
    def name(self):
        """Such as `guides/tts`."""
        return self.path.relative_to(self.root).with_suffix("").as_posix().removeprefix("docs/")

    @property
    def is_walkthrough(self):
        """Whether a reader follows it step by step, rather than looks things up in it."""
        return self.name in ("README", "start") or self.name.startswith(("guides/", "tasks/"))

    @cached_property
    def _tokens(self):
        return MarkdownIt().enable("table").parse(self.path.read_text(encoding="utf-8"))

    def blocks(self):
        for before, token in zip([None, *self._tokens], self._tokens, strict=False):
            if token.type not in ("fence", "code_block"):
                continue
            language = token.info.partition(" ")[0]
            named = _TITLE.search(token.info) or _FILE_NAME.match(token.content)
            marked = before and before.type == "html_block"
            yield Block(
                place=f"{self.path.relative_to(self.root)}:{token.map[0] + 1}",
                language=language,
                text=token.content,
                file=named[1] if named and language not in ("sh", "console") else None,
                marker=before.content.strip("<!-> \n") if marked else "",
            )

    def links(self):
        """The file and the anchor of each link or image within the repository."""
        for token in (child for each in self._tokens for child in each.children or ()):
            target = token.attrGet("href") or token.attrGet("src")
            if target and not target.startswith("http"):
                path, _, anchor = target.partition("#")
                yield (self.path.parent / path).resolve() if path else self.path, anchor

    def anchors(self):
        """As GitHub makes them from the headings."""
        found = []
        for opening, heading in zip(self._tokens, self._tokens[1:], strict=False):
            if opening.type == "heading_open":
                found.append(re.sub(r"[^\w\- ]", "", heading.content.lower()).replace(" ", "-"))
        return {f"{a}-{n}" if (n := found[:i].count(a)) else a for i, a in enumerate(found)}


PAGES = [Page(path) for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))]
