from functools import cache

import pytest

from tests.docs.pages import PAGES, Page
from tests.project import ROOT


@cache
def anchors(path):
    return Page(path).anchors()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.path.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    broken = [
        f"{target.relative_to(ROOT)}#{anchor}".removesuffix("#")
        for target, anchor in page.links()
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_every_page_is_in_the_readme_or_in_the_index_that_it_links_to():
    readme, index = Page(ROOT / "README.md"), Page(ROOT / "docs/README.md")
    linked = {target for target, _ in readme.links()}
    if index.path in linked:
        linked |= {target for target, _ in index.links()}
    assert [page.name for page in PAGES[1:] if page.path not in linked] == []
