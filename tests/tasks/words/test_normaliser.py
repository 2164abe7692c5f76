import re
from datetime import date
from pathlib import Path

import jiwer
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.project import ROOT
from voxcheck.tasks.words.alignment import align
from voxcheck.tasks.words.normaliser.reading import read

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=80)
LINES = Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").splitlines()[1:]

# Written apart from the normaliser's own tables, so that a slip in those shows.
SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905


def in_words(number, joiner=" "):
    if number < 20:
        return SMALL[number]
    if number < 100:
        return TENS[number // 10] + (f"-{SMALL[number % 10]}" if number % 10 else "")
    for size, name in (
        (10**9, "billion"),
        (10**6, "million"),
        (1000, "thousand"),
        (100, "hundred"),
    ):
        if number >= size:
            rest = number % size
            tail = (joiner if rest < 100 else ", ") + in_words(rest, joiner) if rest else ""
            return f"{in_words(number // size, joiner)} {name}{tail}"
    raise AssertionError


def errors(script, transcript, normaliser="spoken"):
    return align(read(script, normaliser), read(transcript, normaliser)).errors


def agree(one, other):
    """Whether they agree in a sentence, which must not depend on which of them is the script."""
    one, other = f"They said {one}, right?", f"they said {other} right"
    assert bool(errors(one, other)) == bool(errors(other, one))
    return not errors(one, other)


@pytest.mark.parametrize("line", LINES, ids=lambda line: re.split(" [=!] ", line)[0])
def test_forms_that_agree_and_forms_that_differ(line):
    first, *rest = re.split(" ([=!]) ", line)
    for sign, other in zip(rest[::2], rest[1::2], strict=True):
        assert (errors(first, other) == 0) == (sign == "="), other
        assert agree(first, other) == (sign == "="), other


numbers = st.integers(0, 2200) | st.integers(0, 10**11)


@seeded
@given(numbers, numbers, st.sampled_from([" ", " and "]), st.sampled_from(["{}", "{:,}"]))
def test_a_number_agrees_with_its_own_words_only(number, other, joiner, style):
    assert agree(style.format(number), in_words(number, joiner))
    assert agree(style.format(number), in_words(other, joiner)) == (number == other)
    assert agree(style.format(number), str(other)) == (number == other)


@seeded
@given(st.text("0123456789", min_size=1, max_size=18), st.sampled_from(["oh", "zero"]), st.data())
def test_a_code_is_wrong_after_any_one_slip(digits, zero, data):
    def spelled(code):
        return " ".join(SMALL[int(digit)].replace("zero", zero) for digit in code)

    at = data.draw(st.integers(0, len(digits) - 1))
    put = data.draw(st.text("0123456789", max_size=2).filter(lambda new: new != digits[at]))
    slipped = digits[:at] + put + digits[at + 1 :]
    assert agree(digits, spelled(digits))
    assert agree(digits, f"{digits[:at]}-{digits[at:]}".strip("-"))
    assert not agree(digits, spelled(slipped))
    assert not agree(digits, slipped)


@seeded
@given(st.integers(1, 99_999), st.integers(1, 99), st.integers(0, 99))
def test_money_keeps_its_cents(dollars, cents, other):
    written = f"${dollars:,}.{cents:02}"
    assert agree(written, f"{in_words(dollars, ' and ')} dollars and {in_words(cents)} cents")
    assert agree(written, f"${dollars}.{other:02}") == (cents == other)
    assert not agree(written, f"{in_words(dollars)} dollars")
    assert not agree(written, f"${dollars}{cents:02}")


@seeded
@given(st.times(), st.times())
def test_times_agree_only_when_equal(one, other):
    hour = in_words(one.hour % 12 or 12)
    minute = in_words(one.minute) if one.minute > 9 else f"oh {SMALL[one.minute]}"
    said = f"{hour} {minute if one.minute else ''} {'a.m.' if one.hour < 12 else 'p.m.'}"
    assert agree(f"{one.hour % 12 or 12}:{one:%M %p}", said)
    assert agree(f"{one:%H:%M}", f"{other:%H:%M}") == (f"{one:%H:%M}" == f"{other:%H:%M}")


@settings(seeded, max_examples=25)
@given(st.dates(date(1910, 1, 1), date(2090, 1, 1)), st.integers(1, 400))
def test_dates_agree_only_when_equal(day, later):
    other = date.fromordinal(day.toordinal() + later)
    forms = ["{0:%Y-%m-%d}", "{0:%B} {0.day}, {0.year}", "{0.day} {0:%b %Y}", "{0:%m/%d/%Y}"]
    for form in forms:
        assert agree(form.format(day), f"{day:%B} {in_words(day.day)}, {in_words(day.year)}")
        assert not agree(form.format(day), form.format(other))


tricky = st.text("0123456789 .,:/-$£%'()[]|~<>#*&+°½²aAkmpstxIV三ि\n") | st.text()


@settings(seeded, max_examples=250)
@given(tricky, tricky, st.sampled_from(["spoken", "plain"]))
def test_any_text_agrees_with_itself_and_loses_everything_to_silence(text, other, normaliser):
    assert errors(text, text, normaliser) == 0
    assert bool(errors(text, other, normaliser)) == bool(errors(other, text, normaliser))
    lost = align(read(text, normaliser), read("", normaliser))
    assert lost.errors == lost.words


sentences = st.lists(st.sampled_from(["red", "green", "blue", "fish", "boat"]), min_size=1).map(
    " ".join
)


@seeded
@given(sentences, sentences)
def test_plain_words_are_counted_as_jiwer_counts_them(script, transcript):
    aligned = align(read(script), read(transcript))
    edits, characters = aligned.character_counts()
    assert aligned.errors / aligned.words == pytest.approx(jiwer.wer(script, transcript))
    assert edits / characters == pytest.approx(jiwer.cer(script, transcript))


def test_a_long_text_is_counted_exactly():
    script = " ".join(f"please send {n} green boxes to the depot by noon" for n in range(40))
    said = " ".join(
        f"please send {in_words(n)} green boxes to the depot by noon" for n in range(40)
    )
    assert errors(script, said) == 0
    assert errors(script, said.replace("green", "grey")) == 40
    assert errors("red fish " * 130, "blue boat " * 130) == 260


def test_scripts_without_spaces_count_characters():
    aligned = align(read("今天天气很好"), read("今天天气很差"))
    assert (aligned.errors, aligned.words, aligned.character_counts()) == (1, 6, (1, 6))
    assert align(read("नमस्ते दुनिया"), read("")).words == 2


def test_the_plain_normaliser_forgives_only_case_and_punctuation():
    assert errors("Don\u2019t pay 3.50, Dr. Lee!", "don't pay 3.50 dr lee", "plain") == 0
    assert errors("fifty colours", "50 colors", "plain") == 2


def test_the_table_in_the_docs_is_true():
    page = (ROOT / "docs/reference" / "words.md").read_text(encoding="utf-8")
    rows = page.split("\n| Written |")[1].split("\n\n")[0].splitlines()[2:]
    assert len(rows) > 10
    for row in rows:
        written, same, different = row.strip("| ").split(" | ")
        assert all(agree(written, other) for other in same.split("; ")), row
        assert not any(agree(written, other) for other in different.split("; ")), row


@pytest.mark.parametrize(("one", "other"), [("año", "ano"), ("schön", "schon"), ("sí", "si")])
def test_a_lone_word_keeps_its_accent(one, other):
    assert errors(one, other) == 1
