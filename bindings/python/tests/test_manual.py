"""The examples of docs/python.md, in order and in one folder."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path


def test_every_example_gives_what_it_shows(project, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    blocks = re.findall(r"```(pycon|python|console)\n(.*?)```", (project / "docs/python.md").read_text("utf-8"), re.S)
    assert {language for language, _ in blocks} == {"pycon", "python", "console"}
    names, runner = {}, doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for language, text in blocks:
        if language == "python":
            Path(text.split()[1]).write_text(text)
        elif language == "console":
            for example in text.split("$ ")[1:]:
                command, shown = example.split("\n", 1)
                program, *arguments = shlex.split(command)
                output = subprocess.run([shutil.which(program), *arguments], capture_output=True, text=True)
                assert doctest.OutputChecker().check_output(shown, output.stdout, doctest.ELLIPSIS), output
        else:
            examples = doctest.DocTestParser().get_doctest(text, names, "python.md", None, 0)
            assert runner.run(examples, clear_globs=False).failed == 0
            names = examples.globs
