import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.project import ROOT
from voxcheck.core.case import Case, Turn
from voxcheck.core.errors import InputError
from voxcheck.tasks.phrases.task import Phrases
from voxcheck.tasks.words.alignment import align
from voxcheck.tasks.words.normaliser.reading import read
from voxcheck.tasks.words.task import Words

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
MAIN = ["de", "es", "fr", "it", "pt", "zh"]


def lines(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


def errors(script, transcript, language):
    return align(read(script, "spoken", language), read(transcript, "spoken", language)).errors


def score(text, heard, task=None, **tags):
    task = task or Words()
    return task.score(task.prepare(Case("one", (Turn(text=text),), tags=tags)), heard)


@pytest.mark.parametrize(
    "fault", [*map(json.loads, lines("faults.jsonl"))], ids=lambda f: f["kind"]
)
def test_known_faults_are_judged_rightly(fault):
    miss = score(fault["text"], fault["heard"], language=fault["language"]).model_miss
    assert (miss is None) == (fault["want"] == "same"), miss


@pytest.mark.parametrize("line", lines("readings_by_language.txt")[1:], ids=lambda line: line[:24])
def test_forms_that_agree_and_forms_that_differ(line):
    language, forms = line.replace("\\n", "\n").split(": ", 1)
    first, *rest = re.split(" ([=!]) ", forms)
    for sign, other in zip(rest[::2], rest[1::2], strict=True):
        assert (errors(first, other, language) == 0) == (sign == "="), other
        assert (errors(other, first, language) == 0) == (sign == "="), other


@seeded
@given(st.sampled_from(MAIN), st.integers(1, 3000) | st.integers(1, 10**9), st.data())
def test_one_slip_in_a_number_never_passes(language, number, data):
    digits = str(number)
    at = data.draw(st.integers(0, len(digits) - 1))
    put = data.draw(st.text("0123456789", max_size=2).filter(lambda new: new != digits[at]))
    slipped = digits[:at] + put + digits[at + 1 :]
    form = data.draw(st.sampled_from(["{}", "{} kg", "{}%", "{} €", "0.{}1"]))
    if slipped and int(slipped) != number:
        assert errors(form.format(digits), form.format(slipped), language)


tricky = st.lists(
    st.sampled_from([*"0123456789 .,:/-$€%'()[]|~<>{}#*&+°½²\n万", " km", "h", "e", " mai", "un "])
).map("".join)


@seeded
@given(tricky | st.text(), st.sampled_from([*MAIN, "xx"]))
def test_any_text_agrees_with_itself_and_loses_everything_to_silence(text, language):
    assert errors(text, text, language) == 0
    lost = align(read(text, "spoken", language), read("", "spoken", language))
    assert lost.errors == lost.words


def test_a_wrong_number_is_one_error_in_the_languages_own_words():
    scored = score("In 25 Minuten", "in zweiundfünfzig Minuten", Words(language="German"))
    assert scored.model_miss == '1 error in 3 words: heard "zweiundfünfzig" for "fünfundzwanzig"'


def test_a_language_without_number_words_says_so():
    miss = score("Badira 25 leku", "badira hogeita bost leku", language="eu").model_miss
    assert "no words for '25' in the language 'eu'" in miss
    assert "no words" not in score("Badira 25 leku", "badira 26 leku", language="eu").model_miss
    assert not score("Badira 2.500 leku", "badira 2500 leku", language="eu").model_miss


def test_a_script_tells_its_language_where_none_is_stated():
    script = "Nehmen Sie bitte am Abend 7,5 mg mit einem Glas Wasser."
    right = score(script, script.replace("7,5 mg", "sieben Komma fünf Milligramm"))
    assert (right.model_miss, right.evidence["read_as"]) == (None, "de")
    assert score(script, script.replace("7,5", "75")).model_miss
    assert not score(
        "Ask José Müller for 50 of them", "ask José Müller for fifty of them"
    ).model_miss


def test_english_loads_nothing_for_other_languages():
    program = (
        "import sys\n"
        "from voxcheck.core.case import Case, Turn\n"
        "from voxcheck.tasks.words.task import Words\n"
        "Words().score(Case('a', (Turn(text='Room 50 (upstairs), $1,250'),)), 'room fifty')\n"
        "print({'babel', 'py3langid', 'unicode_rbnf', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("language", "entity", "heard", "said"),
    [
        ("es", "50", "son cincuenta y luego nada", True),
        ("es", "50", "son cincuenta y cinco", False),
        ("de", "7,5 mg", "es sind sieben Komma fünf Milligramm", True),
        ("ru", "50", "это пятьдесят пять", False),
        ("zh", "50", "一共五十元", True),
        ("zh", "50", "一共五十五元", False),
        ("fr", "50", "il reste cinquante et un", False),
    ],
)
def test_an_entity_is_not_said_in_a_longer_number(language, entity, heard, said):
    for task in (Words(), Words(scripted=False)):
        start = re.match("son |es sind |это |一共|il reste ", heard)[0]
        scored = score(start + entity, heard, task, language=language, entities=[entity])
        assert scored.evidence["entities"] == {entity: said}


def test_a_script_of_markup_alone_is_refused():
    with pytest.raises(InputError, match="has no words"):
        score('<speak><break time="1s"/> [laughs]</speak>', "")


def test_a_phrase_is_found_through_markup_and_a_regex_still_sees_it():
    text = "See **[our](https://a.example) page** about 5 € first, then pay. [laughs]"
    task = Phrases(
        must_say=[{"words": "our page", "before": {"regex": "then"}}],
        never_say=[{"regex": r"\*\*\["}, "example", "[laughs]"],
    )
    assert score(text, text, task).model_miss == r'it says /\*\*\[/; it says "[laughs]"'


def test_the_table_in_the_docs_is_true():
    page = (ROOT / "docs/reference/words.md").read_text(encoding="utf-8")
    rows = page.split("| Language | Written |")[1].split("\n\n")[0].splitlines()[2:]
    assert len(rows) > 5
    for row in rows:
        language, written, same, different = row.strip("| ").split(" | ")
        assert not any(errors(written, other, language) for other in same.split("; ")), row
        assert all(errors(written, other, language) for other in different.split("; ")), row
