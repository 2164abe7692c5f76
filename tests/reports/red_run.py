"""One real red run, full of hostile text, that the tests of every report share."""

import numpy as np

from tests.project import Project, tone

HOSTILE = "</script><img src=x onerror=alert(1)> | [a](//b) **c** @all [red]d[/red] \x1b[2J \\u"
FORMULA = "=1+1"

JUDGE = """
def judge(case, hole=None):
    return [{"defect": "dead_air", "start": hole, "end": hole + 0.5}] if hole else "none"
"""


class RedRun(Project):
    def __init__(self, path):
        super().__init__(path)
        self.write("ears.py", JUDGE)
        self.define(hertz=300)
        before = self.run("--vox-out=before", out="before").failed().run["id"]
        self.define(hertz=220)
        self.write("step.md", "Earlier steps\n")
        self.result = self.run(
            *("-n", "2", "--vox-baseline=before", "--junitxml=junit.xml"),
            f"--vox-accept-baseline={before}",
            *("-p", "allure_pytest.plugin", "--alluredir=allure"),
            env={"GITHUB_STEP_SUMMARY": str(path / "step.md")},
        ).failed("FAIL")
        self.page = self.result.out / "report.html"

    def define(self, hertz):
        speech = tone(hertz, seconds=4)
        holed = np.where(abs(np.arange(len(speech)) / 16000 - 2.75) < 0.25, 0, speech)
        clean, hole = self.audio(f"{hertz}.wav", speech), self.audio(f"{hertz}-hole.wav", holed)
        cases = [
            {"id": "clean", "audio": clean, "voice": "amy", "answer": "good morning"},
            {"id": FORMULA, "audio": clean, "voice": "amy", "answer": "good morning"},
            {"id": HOSTILE, "audio": clean, "voice": HOSTILE, "answer": HOSTILE},
            {"id": "holed", "audio": hole, "voice": "joe", "answer": "good evening", "hole": 2.5},
            {"id": "lost", "audio": "lost.wav", "voice": "joe", "answer": "good morning"},
        ]
        gate = {"max": 0.1, "max_regression": 0.5, "where": {"id": [c["id"] for c in cases[:4]]}}
        self.suite(
            cases=self.cases([{**case, "text": "good morning"} for case in cases]),
            tasks={
                "signal": {"judge": "python:ears:judge", "gates": {"defect_rate": gate}},
                "words": {"judge": "recorded", "gates": {"wer": {"max": 0.1, "by": "voice"}}},
            },
        )
