"""A project with a toy model, a toy judge and its qualification. As it starts, it passes."""

from tests.project import ROOT, Project, tone

SUITE = "release.vox.yaml"


def dialogue(id_, last=None, **tags):
    return {"id": id_, "text": [f"{id_} first", f"{id_} second", last or f"{id_} last"], **tags}


def dialogues(good, odd=0):
    return [dialogue(f"good{n}") for n in range(good)] + [
        dialogue(f"bad{n}", f"odd {n}") for n in range(odd)
    ]


class Release(Project):
    def __init__(self, path):
        super().__init__(path)
        (path / "toys.py").write_text((ROOT / "tests/toys.py").read_text())
        low, high = self.audio("low.wav"), self.audio("high.wav", tone(440))
        self.suite(
            "judge",
            cases=[
                case
                for n in ["", *range(1, 10)]
                for case in (
                    {"id": f"same{n}", "audio": [low, low, low], "scenario": "S1"},
                    {
                        "id": f"mixed{n}",
                        "audio": [low, high, low],
                        "scenario": "S2",
                        "inconsistent": [2],
                    },
                )
            ],
            tasks={
                "speaker": {
                    "judge": "python:toys:judge",
                    "gates": {"recall": {"min": 0.9}, "false_alarm_rate": {"max": 0.1}},
                }
            },
        )
        self.define()

    def define(self, cases=None, model="python:toys:speak", gates=None, **entry):
        entry = {
            "judge": "python:toys:judge",
            "qualified_by": "judge.vox.yaml",
            "gates": {"consistent_rate": {"min": 0.75}} if gates is None else gates,
            **entry,
        }
        self.suite(
            cases=self.cases(dialogues(4) if cases is None else cases),
            model=model,
            tasks={"speaker": {key: value for key, value in entry.items() if value is not None}},
        )
        return self

    def check(self, *arguments, **more):
        return self.run(SUITE, *arguments, **more)
