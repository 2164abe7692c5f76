import pytest

from voxcheck.core.case import Case
from voxcheck.core.errors import InputError
from voxcheck.readers.ratings import attach_ratings, read_ratings

EXPECTED = {"007": {"pace": {"ann": 4.5, "bo": 3}}, "-b": {"pace": {"ann": 2}}}


def read(tmp_path, text, name="ratings.csv"):
    (tmp_path / name).write_text(text)
    return read_ratings(tmp_path / name)


@pytest.mark.parametrize(
    "text",
    [
        "item,rater,score,dimension\n007,ann,4.5,pace\n007,bo,3,pace\n-b,ann,2,pace\n-b,bo,,pace",
        "Week 3\n\nItem;Rater;Score;Dimension\n007;ann;4,5;Pace\n007;bo;3;PACE\n-b; Ann ;2;pace",
        "item,rater,pace,note\n007,ann,4.5,fine\n007,bo,3 - Fair,\n'-b,ann,2,\n-b,bo,N/A,",
        "id\tdimension\tann\tbo\n007\tpace\t4,5\t3\n-b\tpace\t2\t",
        "item,rater,pace\n007,ann,4\n007,bo,3\n-b,ann,2\n007,ann,5",
        "item,dimension,ann,bo,Mean\n007,pace,4.5,3,3.75\n-b,pace,2,,2",
        "item,rater,pace\n007,ann,4.5\n007,bo,\uff13\n-b,\uff41nn.,2",
    ],
    ids=["long", "spreadsheet", "by dimension", "by rater", "repeated", "with means", "full width"],
)
def test_every_shape_gives_the_same_ratings(tmp_path, text):
    assert read(tmp_path, text).scores == EXPECTED


def test_without_a_dimension_it_is_called_score(tmp_path):
    table = read(tmp_path, '{"item": 1, "rater": 7, "score": 0, "line": "x"}', "r.jsonl")
    assert (table.scores, table.tags) == ({"1": {"score": {"7": 0}}}, {"1": {"line": "x"}})


def test_numeric_baselines_and_groups_are_not_raters(tmp_path):
    assert read(tmp_path, "item,ann,baseline,group\n2,4,1,1").scores == {"2": {"score": {"ann": 4}}}


def test_all_problems_come_at_once_with_their_lines(tmp_path):
    with pytest.raises(InputError) as raised:
        read(tmp_path, "item,rater,score\na,ann,good\nb,,3\nc,ann,4,5\nd,ann,1e999\ne,ann,3-4")
    assert [p.partition("ratings.csv:")[2][:22] for p in sorted(raised.value.problems)] == [
        "2: score: 'good' is no",
        "3: the rater is empty.",
        "4: 4 cells under 3 hea",
        "5: score: '1e999' is n",
        "6: score: '3-4' is not",
    ]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("item,rater,score\n", "holds no ratings"),
        ("item,who,score\na,ann,3\na,bo,4", "no column 'rater'"),
        ("item,ann,bo\na,4,3\nTotal,4,n/a", "ratings.csv:3: 'Total' looks like a summary"),
        ("rater,score\nann,3", "no header row"),
        ("item,ann,bo\na,4,3\nb,4,x", "ratings.csv:3: bo: 'x' is not a score"),
        ("item,rater,dimension,one,two\na,ann,pace,1,2", "no column 'score'"),
    ],
)
def test_a_table_that_cannot_be_read_is_refused(tmp_path, text, problem):
    with pytest.raises(InputError, match=problem):
        read(tmp_path, text)


def test_ratings_label_their_cases_and_strays_are_named(tmp_path):
    read(tmp_path, "item,ann,minutes\na,4,12\nz,3,9")
    cases = {"here": Case("a", tags={"minutes": 12}), "there": Case("b")}
    rated, (warning,) = attach_ratings(cases, "ratings.csv", tmp_path)
    assert rated["here"].tags["ratings"] == {"score": {"ann": 4}}
    assert rated["there"].tags == {}
    assert "1 of the 2 items" in warning
    with pytest.raises(InputError, match="is the id of a case"):
        attach_ratings({"there": Case("b")}, "ratings.csv", tmp_path)


def test_an_item_is_random_only_if_none_of_its_ratings_says_otherwise(tmp_path):
    rows = ["a,ann,4,report", "a,bob,4,random", "b,ann,3,Random.", "b,bob,3,", "c,ann,2,-"]
    (tmp_path / "r.csv").write_text("\n".join(["item,rater,score,chosen_by", *rows]))
    assert read_ratings(tmp_path / "r.csv").chosen_by == {"a": "report", "b": "random"}


@pytest.mark.parametrize("retyped", ["Zoë", "ZOË", "Zoe\u0308", "Zoë."])
def test_a_later_answer_replaces_an_earlier_however_the_rater_is_typed(tmp_path, retyped):
    rows = f"a,Zoë,mos,5,2026-01-01,1\na,{retyped},mos,2,2026-01-02,1\n"
    file = tmp_path / "export.csv"
    file.write_text(f"item,rater,dimension,score,rated_at,voxcheck_format\n{rows}", "utf-8")
    assert [*read_ratings(file).scores["a"]["mos"].values()] == [2]
