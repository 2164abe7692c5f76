from tests.docs.given import FIXTURES

CLIPS = {
    "ann/intro": "ljspeech/reference",
    **{f"ann/{turn}": f"ljspeech/{turn}" for turn in (1, 2, 3)},
    "takes/a": "john/2",
    "takes/b": "ljspeech/2",
    "takes/c": "cori/2",
}


def prepare(project, server):
    for name, source in CLIPS.items():
        audio = (FIXTURES / f"speaker/{source}.flac").read_bytes()
        project.write(f"{name}.flac", "").write_bytes(audio)
