import json


def check(project, server):
    """The example follows the page's advice on how far below the score to set `min`."""
    gates = json.loads((project.path / "voxcheck-out/run.json").read_text())["gates"]
    (gate,) = [gate for gate in gates if gate["gate"] == "mos"]
    assert gate["qualified"] is True
    assert gate["min"] + 0.3 < gate["value"] < gate["min"] + 0.7
