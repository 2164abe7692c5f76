from tests.assertions.projects import with_tones


def prepare(project, server):
    with_tones(project).write("pytest.ini", "[pytest]\naddopts = -p _hypothesis_pytestplugin\n")


def check(project, server):
    assert len(project.lines("spoken.log")) > 15
