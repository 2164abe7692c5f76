# ruff: noqa: RUF001
import pytest

from tests.readers.test_manifests import problems, read, write
from voxcheck.core.errors import InputError
from voxcheck.readers.text import decode_text

SENTENCES = [
    ("cp1251", "Ваш заказ будет доставлен в пятницу"),
    ("cp1250", "Proszę zadzwonić później, będę w Łodzi"),
    ("cp1254", "Siparişiniz yarın sabah kargoya verilecek, teşekkür ederiz"),
    ("cp1253", "Η παραγγελία σας θα φτάσει την Παρασκευή"),
    ("cp932", "ご注文の商品は金曜日に届きます"),
    ("gbk", "您的订单将在星期五送达"),
    ("cp1252", "Votre commande arrivera très tôt, à la première heure"),
    ("cp1252", "El señor Muñoz llegará mañana"),
    ("cp1252", "It\u2019s £5 at the café"),
    *(
        (each, "Ваш заказ 您的订单")
        for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32")
    ),
]


@pytest.mark.parametrize(("encoding", "text"), SENTENCES)
def test_a_table_from_any_excel_says_what_was_typed(tmp_path, encoding, text):
    write(tmp_path, {"a.csv": f"id;text\r\na;{text}\r\n".encode(encoding)})
    assert read(tmp_path, "a.csv")[0].turns[0].text == text


def test_too_few_letters_to_tell_are_refused_until_the_encoding_is_stated(tmp_path):
    write(tmp_path, {"a.csv": "id,text\na,yes\nb,Paweł\n".encode("cp1250")})
    (problem,) = problems(tmp_path, "a.csv")
    assert "a.csv:3: the encoding is ambiguous: 'b," in problem
    assert "text_encoding" in problem
    assert read(tmp_path, {"path": "a.csv", "text_encoding": "cp1250"})[1].turns[0].text == "Paweł"


@pytest.mark.parametrize(
    ("source", "files"),
    [
        ("a.jsonl", {"a.jsonl": '{"id": "a", "text": "ЯД"}'}),
        ("a.yaml", {"a.yaml": "- {id: a, text: ЯД}"}),
        ("a.txt", {"a.txt": "a|ЯД"}),
        ("a.lst", {"a.lst": "a|ЯД"}),
        ("a.json", {"a.json": '{"audio_filepath": "a.wav", "text": "ЯД"}'}),
        (".", {"wav.scp": "a a.wav", "text": "a ЯД"}),
        (".", {"a.wav": "", "a.txt": "ЯД"}),
        (".", {"metadata.csv": "file_name,text\na.wav,ЯД"}),
    ],
)
def test_a_stated_encoding_reaches_every_layout(tmp_path, source, files):
    write(tmp_path, {name: text.encode("koi8-r") for name, text in files.items()})
    (case,) = read(tmp_path, {"path": source, "text_encoding": "koi8-r"})
    assert case.turns[0].text == "ЯД"


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("cp9999", "unknown text_encoding"), ("hex", "unknown"), ("utf-8", "a:2: .* not in utf-8")],
)
def test_a_wrong_encoding_is_named(encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode_text(b"id\n\xe9a", "a", encoding)


def test_one_stray_byte_does_not_garble_a_utf8_file():
    data = "id,text\na,très tôt\n".encode() + "b,déjà vu\n".encode("cp1252") + b"c,yes\n"
    with pytest.raises(InputError, match=r"a:2: .*'a,très' in utf-8"):
        decode_text(data, "a")


@pytest.mark.parametrize(
    "start", ["", "ID3 tags", "BMW", "RIFF", "MZ", "<?xml encoding='koi8-r'?>"]
)
def test_utf8_is_known_however_it_starts_and_however_late_its_first_accent(start):
    text = start + "plain\n" * 100_000 + "é"
    assert decode_text(text.encode(), "a") == text
