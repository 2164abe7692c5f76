"""The tests of the examples can fail: each of these pages has one mistake."""

import pytest

from tests.docs.follow import follow
from tests.docs.pages import Page
from tests.docs.shell import Shell

SUITE = """# a.vox.yaml
cases: [{id: a, text: Hello., answer: Goodbye.}]
tasks: {phrases: {judge: recorded, must_say: [hello], gates: {compliance_rate: {min: 1}}}}"""


@pytest.mark.parametrize(
    ("language", "text", "complaint"),
    [
        ("", "pytest", "nothing checks a block"),
        ("sh", "curl example", "nothing checks the program"),
        ("sh", "pytest --vox-relase", "no option --vox-relase"),
        ("sh", "pytest --vox-audit-seed=1", "belongs to an audit"),
        ("sh", "voxcheck init --exemple", "is refused"),
        ("sh", "voxcheck cache shred", "shred"),
        ("sh", "make tea", "has no tea"),
        ("sh", 'pip install ".[jugdes]"', "no extra"),
        ("sh", "python -m benchmarks.calls --fast", "has no --fast"),
        ("console", "$ voxcheck --version\nvoxcheck one", "nothing printed"),
        ("text", "2 passed", "nothing printed"),
        ("yaml", SUITE, "ended with 1"),
        ("yaml", "tasks: {words: {gates: {wre: {max: 0.1}}}}", "no metric wre"),
        ("yaml", "words: {judge: {use: whisper, beem: 2}}", "beem"),
        ("yaml", "words: {qualified_by: 'builtin:word'}", "no builtin:word"),
        ("yaml", "wer: {max: 5}", "no task takes"),
        ("yaml", "model: {use: 'piper:a', speed: 2}", "speed"),
        ("yaml", "# .gitlab-ci.yml\njob: {script: [pytest --vox-all]}", "no option"),
        ("python", "from voxcheck import Clap", "no Clap"),
        ("python", "print(clip)", "NameError"),
        ("json", '{"id": "a", "turns": [{"words": "Hello."}]}', "words"),
        ("toml", "[tool.voxcheck]\nbase = 'a'", "base"),
    ],
)
def test_a_mistake_is_found(project, server, language, text, complaint):
    page = Page(project.write("page.md", f"```{language}\n{text}\n```\n"), project.path)
    with pytest.raises(Exception, match=complaint) as raised:
        follow(page, project, Shell(project.path, server))
    assert raised.value.__notes__ == ["in the block at page.md:1"]
