import pytest

from scripts.reference import FOLDER, PAGES, render
from scripts.reference.markdown import UNDESCRIBED


@pytest.mark.parametrize("name", PAGES)
def test_the_page_says_what_the_code_does(name):
    assert (FOLDER / name).read_text(encoding="utf-8") == render(name), "run `make docs`"


@pytest.mark.parametrize("name", PAGES)
def test_all_that_it_lists_has_a_description(name):
    assert [line for line in render(name).splitlines() if UNDESCRIBED in line] == []
