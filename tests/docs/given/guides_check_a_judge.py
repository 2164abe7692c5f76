"""Clean and damaged clips, and the files of two simulated raters who can tell them apart."""

from tests.docs.given import copy_audio, fixture_rows, write_table


def prepare(project, server):
    rows = fixture_rows("quality/cases.jsonl")
    write_table(project, "clips.csv", copy_audio(project, "quality", "clips", rows, ["id"]))
    for rater, clean in (("one", 4), ("two", 3)):
        same = {"rater": rater, "dimension": "mos", "chosen_by": "random", "task": "quality"}
        ratings = [
            {"item": row["id"], "score": clean if row["defect"] == "none" else 2, **same}
            | {"voxcheck_format": 1}
            for row in rows
        ]
        write_table(project, f"ratings/{rater}.csv", ratings)
