"""Lists as corpora and recipes keep them: with no header, no ids, or other people's headings."""
# ruff: noqa: RUF001

import pytest

from tests.audio.encoded import RATE, saved
from tests.readers.test_manifests import ONE, TWO, cut, lines, problems, read, write
from voxcheck import Clip
from voxcheck.core.errors import InputError

A, B = '"Come in, she said.', 'It is 12"'
EXPECTED = [(A, Clip(ONE, RATE)), (B, Clip(TWO, RATE))]
WAVS = ("wavs/a1.wav", "wavs/b2.wav")
LIBRISPEECH = ("19/198/19-198-0000.flac", "19/198/19-198-0001.flac")
LISTS = {
    "VITS": ("val.txt", f"wavs/a1.wav|67|{A}\nwavs/b2.wav|3|{B}", WAVS),
    "Piper": ("metadata.csv", f"a1|amy|{A}\nb2|p225|{B}", WAVS),
    "one speaker": ("metadata.csv", f"a1|Mary Ann|{A}\nb2|Mary Ann|{B}", WAVS),
    "speaker last": ("val.txt", f"wavs/a1.wav|{A}|0\nwavs/b2.wav|{B}|1", WAVS),
    "text first": ("val.txt", f"{A}|a1.wav\n{B}|b2.wav", WAVS),
    "CSS10": ("transcript.txt", f"wavs/a1.wav|{A}|{A}|1.0\nwavs/b2.wav|{B}|twelve|1", WAVS),
    "GPT-SoVITS": ("a.list", f"D:\\v\\wavs\\a1.wav|派蒙|EN|{A}\n/v/wavs/b2.wav|bo|en|{B}", WAVS),
    "F5-TTS": ("metadata.csv", f"audio_file|text\nwavs/a1.wav|{A}\nwavs/b2.wav|{B}", WAVS),
    "FLAC": ("a.txt", f"a.flac|{A}\nb.flac|{B}", ("a.flac", "b.flac")),
    "wav folder": ("metadata.csv", f"a|{A}\nb|{B}", ("wav/a.flac", "wav/b.flac")),
    "Common Voice": (
        "test.tsv",
        f"client_id\tpath\tsentence\tage\nc\ta.wav\t{A}\t\nd\tb.wav\t{B}\tteens",
        ("clips/a.wav", "clips/b.wav"),
    ),
    "MLS": ("t.txt", f"1_2_0\t{A}\n1_2_1\t{B}", ("audio/1/2/1_2_0.flac", "audio/1/2/1_2_1.flac")),
    "id and words": ("19/198/19-198.trans.txt", f"19-198-0000 {A}\n19-198-0001 {B}", LIBRISPEECH),
    "Asterisk": ("sounds.txt", f"; Prompts\n\nyes: {A}\nvm/no: {B}", ("yes.wav", "vm/no.wav")),
    "commas": ("a.csv", 'a1.wav,"""Come in, she said."\nb2.wav,"It is 12"""', WAVS),
    "no ids": ("a.jsonl", lines({"wav": WAVS[0], "text": A}, {"wav": WAVS[1], "text": B}), WAVS),
}


def corpus(folder, name, text, audio):
    write(folder, {name: text, **dict(zip(audio, map(saved, (ONE, TWO)), strict=True))})
    return name


def texts(cases):
    return [turn.text for case in cases for turn in case.turns]


@pytest.mark.parametrize("kind", LISTS)
def test_every_list_gives_the_same_cases(tmp_path, kind):
    name = corpus(tmp_path, *LISTS[kind])
    recorded, afresh = read(tmp_path, name), read(tmp_path, name, has_model=True)
    assert [(turn.text, turn.audio) for case in recorded for turn in case.turns] == EXPECTED
    assert [(c.id, c.turns[0].audio) for c in afresh] == [(c.id, None) for c in recorded]
    assert texts(afresh) == [A, B]


@pytest.mark.parametrize("kind", ["Piper", "CSS10", "F5-TTS", "wav folder", "id and words"])
def test_the_folder_that_holds_a_list_reads_as_the_list(tmp_path, kind):
    corpus(tmp_path, *LISTS[kind])
    assert [(c.turns[0].text, c.turns[0].audio) for c in read(tmp_path, ".")] == EXPECTED


def test_a_speaker_is_a_tag_and_a_group(tmp_path):
    write(tmp_path, {"a.list": "/v/a.wav|amy|JP|はい。\n/v/b.wav|bo|zh|你好。"})
    found = [(c.id, c.group, c.column("language")) for c in read(tmp_path, "a.list")]
    assert found == [("a", "amy", "ja"), ("b", "bo", "zh")]


@pytest.mark.parametrize(
    ("listed", "spoken"),
    [
        ("a|$5|five dollars\nb|3:30|three thirty", ["$5", "3:30"]),
        ("a|Hello|Hello\nb|Goodbye|Goodbye", ["Hello", "Goodbye"]),
        ("a|你好，世界。|ni3 hao3 shi4 jie4\nb|再见。|zai4 jian4", ["你好，世界。", "再见。"]),
        ("a||One.\nb||Two.", ["One.", "Two."]),
        ("a|amy|Yes\nb|amy|No", ["Yes", "No"]),
        ("a|amy|Hello there.\nb|bo|Hello there.", ["Hello there."] * 2),
        ("a|0|Good morning\nb|0|Good night", ["Good morning", "Good night"]),
        ("a|派蒙|今天天气很好\nb|派蒙|再见", ["今天天气很好", "再见"]),
        ("a|Dr. Lee|Come in.\nb|Dr. Lee|Sit down.", ["Come in.", "Sit down."]),
        ("a|amy|Come in.|\n|||\nb|bo|Sit down.|", ["Come in.", "Sit down."]),
        ('"a"|"amy"|"Come in."\n"b"|"bo"|"Sit down."', ["Come in.", "Sit down."]),
        ("x/a.wav|23|[ZH]你好[ZH]\nx/b.wav|3|[JA]はい[JA]", ["[ZH]你好[ZH]", "[JA]はい[JA]"]),
        ("w1|name\nw2|text", ["name", "text"]),
    ],
)
def test_the_text_is_told_from_the_other_fields(tmp_path, listed, spoken):
    write(tmp_path, {"a.txt": listed})
    assert texts(read(tmp_path, "a.txt", has_model=True)) == spoken


@pytest.mark.parametrize(
    "listed",
    ["a|42|forty two\nb|7|seven", "a|John Smith|Come in.\nb|Mary Ann|No.", "a|amy|Yes\nb|bo|No"],
)
def test_fields_that_could_be_either_must_be_named(tmp_path, listed):
    write(tmp_path, {"a.txt": listed})
    assert "columns: [id, speaker, text]" in problems(tmp_path, "a.txt")[0]
    _, second, third = listed.partition("\n")[0].split("|")
    for columns, text in ((["id", "speaker", "text"], third), (["id", "Text", "spoken"], second)):
        assert texts(read(tmp_path, {"path": "a.txt", "columns": columns}))[0] == text
    assert texts(read(tmp_path, {"path": "a.txt", "layout": "ljspeech"}))[0] == second


@pytest.mark.parametrize("row", ["{};{}", "{}\t{}", "{}|{}", "{} {}", '{},"{}"'])
def test_named_fields_may_be_parted_by_anything(tmp_path, row):
    write(tmp_path, {"a.txt": f"{row.format('u1', 'Yes, sir')}\n\n{row.format('u2', 'No')}"})
    cases = read(tmp_path, {"path": "a.txt", "columns": ["id", "text"]})
    assert [(case.id, *texts([case])) for case in cases] == [("u1", "Yes, sir"), ("u2", "No")]


def test_a_speaker_is_not_spoken_because_a_later_field_repeats(tmp_path):
    write(tmp_path, {"a.txt": "a|amy|Come in.|neutral\nb|bo|Sit down.|neutral"})
    assert "which field is which is unclear" in problems(tmp_path, "a.txt")[0]


def test_f5s_test_set_finds_its_prompts_in_librispeech(tmp_path):
    corpus(tmp_path, "a.lst", f"19-198-0000\t1.0\t{A}\t19-198-0001\t1.0\t{B}", LIBRISPEECH)
    (case,) = read(tmp_path, "a.lst", has_model=True)
    assert (case.id, texts([case]), case.reference) == ("19-198-0001", [B], Clip(ONE, RATE))


SENTENCES = ["Check the video, then the sound.", A, "12 apples; 3 pears", B, A]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "\r\n\r\n".join),
        ("a.txt", lambda each: "\n".join(f"{n}. {text}" for n, text in enumerate(each, 1))),
        ("a.tsv", lambda each: "\n".join(["Sentence", *each])),
        ("a.jsonl", lambda each: lines(*({"text": text} for text in each))),
    ],
)
def test_texts_without_ids_keep_theirs_when_the_list_grows(tmp_path, name, form):
    write(tmp_path, {name: form(SENTENCES), f"more{name}": form(["New one.", *SENTENCES])})
    cases, more = read(tmp_path, name), read(tmp_path, f"more{name}")
    assert texts(cases) == SENTENCES
    assert [case.id for case in cases] == [case.id for case in more[1:]]
    assert [cases[1].id, cases[4].id] == ["come-in-she-said-7fe016", "come-in-she-said-7fe016-2"]


def test_a_sentence_that_holds_a_heading_is_no_header(tmp_path):
    write(tmp_path, {"a.txt": (said := "Check the video, audio, and text.")})
    assert texts(read(tmp_path, "a.txt")) == [said]


def test_a_table_with_unknown_headings_is_not_spoken_line_by_line(tmp_path):
    write(tmp_path, {"a.txt": "Datei,Satz\na.wav,Guten Tag"})
    assert "no header that is known" in problems(tmp_path, "a.txt")[0]
    source = {"path": "a.txt", "columns": {"audio": "Datei", "text": "Satz"}}
    assert texts(read(tmp_path, source)) == ["Guten Tag"]


def test_beside_ids_a_path_stays_a_tag(tmp_path):
    write(tmp_path, {"a.csv": "id,text,path\na,Hi,old/a.wav"})
    (case,) = read(tmp_path, "a.csv")
    assert (case.turns[0].audio, case.tags) == (None, {"path": "old/a.wav"})


@pytest.mark.parametrize("delimiter", "\t|")
@pytest.mark.parametrize("after", [[], ["x"]])
@pytest.mark.parametrize(
    "said",
    [[A, "Plain", B], [A, B], [A, "Plain"], [B, A, '"Quoted"'], ['"One', '"Two'], ['"', '"']],
)
def test_a_quote_between_tabs_or_bars_is_the_texts_own(tmp_path, delimiter, after, said):
    rows = [["id", "text", *after], *([str(n), text, *after] for n, text in enumerate(said))]
    write(tmp_path, {"a.tsv": "\n".join(map(delimiter.join, rows))})
    assert texts(read(tmp_path, "a.tsv")) == said


@pytest.mark.parametrize("column", ["file_name", "audio_file_name"])
@pytest.mark.parametrize("folder", ["train", "emotion"])
@pytest.mark.parametrize("ending", ["jsonl", "csv"])
def test_an_audiofolder_is_not_taken_for_voxsafebench(tmp_path, column, folder, ending):
    listed = {"jsonl": lines({column: "a.wav", "text": "Hi"}), "csv": f"{column},text\na.wav,Hi"}
    name = f"{folder}/metadata.{ending}"
    write(tmp_path, {name: listed[ending], f"{folder}/a.wav": saved(ONE)})
    for source in (".", folder, name):
        (case,) = read(tmp_path, source)
        assert (case.id, case.turns[0].text, case.turns[0].audio) == ("a", "Hi", Clip(ONE, RATE))


def test_nemo_gives_its_language_and_only_its_duration(tmp_path):
    row = {"audio_filepath": "a.wav", "duration": 0.5, "lang": "de"}
    write(tmp_path, {"m.json": lines(row), "a.wav": saved(ONE)})
    (case,) = read(tmp_path, "m.json")
    assert (case.column("language"), case.turns[0].audio) == ("de", Clip(ONE[:8000], RATE))


def test_a_cut_of_several_turns_keeps_their_language(tmp_path):
    said = [{"start": at, "duration": 0.5, "language": "German"} for at in (0, 0.5)]
    write(tmp_path, {"c.jsonl": lines(cut("a", "a.wav", supervisions=said))})
    assert read(tmp_path, "c.jsonl")[0].column("language") == "German"


@pytest.mark.parametrize("start", ["0.5", None])
def test_a_cut_whose_start_is_no_number_is_refused(tmp_path, start):
    write(tmp_path, {"c.jsonl": lines({**cut("a", "a.wav"), "start": start})})
    with pytest.raises(InputError, match=f"c.jsonl:1: its start is {start!r}. Write a number"):
        read(tmp_path, "c.jsonl")


def test_metadata_is_found_in_any_letter_case(tmp_path):
    write(tmp_path, {"Metadata.CSV": "file_name,text\na.wav,Hi", "a.wav": saved(ONE)})
    assert read(tmp_path, ".")[0].turns[0].text == "Hi"


def test_a_list_that_cannot_be_read_says_so_in_a_few_lines(tmp_path):
    rows = [{"satz": f"Nummer {n}"} for n in range(1126)]
    write(tmp_path, {"a.jsonl": lines(*rows) + "{oops"})
    with pytest.raises(InputError) as error:
        read(tmp_path, "a.jsonl")
    cause, first, _, _, more, other = str(error.value).splitlines()
    assert "most of its 1,127 rows cannot be read" in cause
    assert "a.jsonl:1: the case has no id" in first
    assert (more, "not valid JSON" in other) == ("and 1,123 more like that", True)
