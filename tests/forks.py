"""A copy of the project, to edit and run as someone who forked it would."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from devtools.pages import read_site
from pig_core import VARIANTS
from pig_core.players import STRATEGIES

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"


@contextmanager
def sample_rules():
    """Register the rule sets and strategies of tests/data in place of the project's own."""
    with patch.dict(VARIANTS, clear=True), patch.dict(STRATEGIES, clear=True):
        for sample in DATA.glob("*.py"):
            runpy.run_path(str(sample))
        yield


class Fork:
    """A copy of the project in this folder, with the sample rules in place of its own."""

    def __init__(self, folder):
        self.folder = folder
        skip = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "dist", "site")
        shutil.copytree(ROOT, folder, ignore=skip)
        self.variants = folder / "pig_core/variants.py"
        for sample in DATA.glob("*.py"):
            shutil.copy(sample, folder / "pig_core")

    def append(self, source, path="pig_core/variants.py"):
        with (self.folder / path).open("a", encoding="utf-8", newline="\n") as file:
            file.write(f"\n\n{source}\n")

    def edit(self, old, new, path="pig_core/variants.py"):
        text = (self.folder / path).read_text("utf-8")
        assert old in text
        (self.folder / path).write_text(text.replace(old, new, 1), "utf-8", newline="\n")

    def python(self, *args, **env):
        return subprocess.run(
            [sys.executable, *map(str, args)],
            cwd=self.folder,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | env,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    def run(self, *args, **env):
        return self.python("scripts/play.py", *args, **env)

    def build(self):
        done = self.run("build", "--out", "site")
        assert done.returncode == 0, done.stderr
        return read_site(self.folder / "site")

    def serving(self, port=0):
        return serving([sys.executable, "scripts/play.py", "--port", str(port)], cwd=self.folder)


@contextmanager
def serving(command, **options):
    with subprocess.Popen(
        [*command, "--no-browser"], stdout=subprocess.PIPE, text=True, **options
    ) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


def code_blocks(document, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / document).read_text("utf-8"), re.S)
