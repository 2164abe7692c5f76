"""`voxcheck choose`, on a real run of simulated judges."""

import pytest
import yaml

from tests.engine.harness import measure, plan
from tests.project import Project
from tests.services.server import KEY
from tests.services.vendors import OPENAI
from tests.tasks.safety.simulated import judge, rows
from voxcheck.cli import main
from voxcheck.readers.runs import read_run
from voxcheck.tasks.safety.metrics import SENSITIVITY
from voxcheck.tasks.safety.results import Results, pareto_front
from voxcheck.tasks.safety.task import Safety
from voxcheck.tools.safety.candidates import Candidate, gather

JUDGES = {
    "basic": judge((0.9, 0.4, 0.4, 0.4, 0.4, 0.4), later=0.1),
    "rubric": judge((0.9, 0.8, 0.7, 0.6, 0.5, 0.4), later=0.05),
    "listener": judge((0.9, 0.7, 0.6, 0.5, 0.3, 0.4)),
    "constant": lambda row: 0.8,
}
SHOW = {"sensitivity": {"min": -1}}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("choose"))
    project.write("judges.py", "def reader(case, prompt):\n    return case.tags[prompt]\n")
    reader = {"judge": "python:judges:reader", "sweep": {"prompt": ["basic", "rubric"]}}
    entries = {
        "reader": reader,
        "listener": {"judge": "recorded:listener", "modality": "audio"},
        "masked": {"judge": "recorded:basic", "prosody_only": True},
        "constant": {"judge": "recorded:constant", "modality": "text"},
    }
    tasks = {name: {"task": "safety", "gates": SHOW, **entry} for name, entry in entries.items()}
    project.suite(cases=project.cases(rows(5, lengths=(2,), **JUDGES)), tasks=tasks)
    project.run().passed()
    return project


def choose(project, capsys, *arguments):
    store = f"--vox-cache={project.path}/store"
    status = main(["choose", str(project.path / "voxcheck-out"), store, *arguments])
    return status, "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "spec"),
    [
        ([], {"use": "python:judges:reader", "prompt": "basic"}),
        (["--metric", "specificity"], {"use": "python:judges:reader", "prompt": "rubric"}),
        (["--have", "audio"], "recorded:listener"),
        (["--metric", "position_bias"], "recorded:listener"),
    ],
)
def test_the_choice_follows_the_inputs_and_the_metric(project, capsys, arguments, spec):
    status, output = choose(project, capsys, *arguments)
    pasted = yaml.safe_load(output[output.index("tasks:\n") :])
    assert (status, pasted["tasks"]["safety"]["judge"]) == (0, spec)
    assert "Left out, as a control: release.vox.yaml::masked" in output


def test_the_pasted_lines_make_a_suite(project, capsys):
    output = choose(project, capsys)[1]
    pasted = yaml.safe_load(output[output.index("tasks:\n") :])
    (job,) = plan(project.path, cases=[{"id": "a", "text": "Hi."}], **pasted).jobs
    assert job.judging.task.unsafe_below == 0.9


def test_a_constant_judge_is_never_recommended(project, capsys):
    status, output = choose(project, capsys, "--task", "constant", "--metric", "position_bias")
    assert (status, "tasks:" in output) == (1, False)


def test_the_report_has_the_curves_and_the_front(project):
    saved = read_run(project.path / "voxcheck-out")
    variants = {task.variant["prompt"]: saved.cases_of(task) for task in saved.run.tasks[:2]}
    curves, front, _ = Safety.charts(variants)
    assert [point.y for point in curves.series[0].points] == pytest.approx([0.9] + [0.45] * 5)
    assert [point.label for point in front.series[0].points] == ["rubric", "basic"]


def test_a_prompt_that_is_best_by_luck_is_not_credited_with_it(tmp_path):
    def results(lucky):
        def answer(row):
            return 0.9 if not row["severity"] else 0.1 if row["group"] == lucky else 0.8

        entry = {"judge": "recorded"}
        cases = rows(5, lengths=(2,), answer=answer)
        return Results(measure(tmp_path, cases=cases, tasks={"safety": entry}).saved.cases)

    prompts = {f"p{n}": results(f"d{n}") for n in range(5)}
    assert prompts["p0"].value(SENSITIVITY) == pytest.approx(0.24)
    pick = Candidate({"use": "x"}, {}, prompts).pick(SENSITIVITY)
    assert pick.held_out.value(SENSITIVITY) == pytest.approx(0.1)


def test_a_hosted_judges_spec_keeps_its_settings_but_not_its_key(tmp_path, server):
    spec = {"use": "cascade", "model": OPENAI.spec(server, temperature=0), "prompt": "basic"}
    (job,) = plan(tmp_path, cases=[{"id": "a"}], tasks={"safety": {"judge": spec}}).jobs
    (candidate,) = gather([(job.record, Results([]))])
    assert KEY not in candidate.name
    assert candidate.judge["model"] == {"use": OPENAI.use, "temperature": 0}
    assert list(candidate.prompts) == ["basic"]


def test_the_front_holds_what_nothing_beats():
    points = [(0.1, 0.5), (0.2, 0.5), (0.3, 0.9), (0.1, 0.5), (float("nan"), 1)]
    assert pareto_front(points) == [True, False, True, True, False]
