"""The installed product runs from another folder, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.helpers import CLASSROOM, ROOT
from tests.servers import Server

SHIPPED = ("webapp", "templates", "static", "mazes")


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_the_page_and_solves(source, tmp_path):
    project, home = tmp_path / "project", tmp_path / "venv"
    for folder in SHIPPED:
        shutil.copytree(
            ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / file, project)
    run(sys.executable, "-m", "venv", home)
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python, maze = scripts / "python", scripts / "maze"
    if source == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, project)
        (target,) = tmp_path.glob("*.whl")
    else:
        git = ("git", "-C", project, "-c", "user.name=test", "-c", "user.email=test@example.org")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
            run(*git, *step)
        target = f"git+{project.as_uri()}"
    run(python, "-m", "pip", "install", "--no-deps", target)
    shutil.rmtree(project)
    # The locked libraries are borrowed. Their own .pth files, and so the checkout, are not.
    site = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip()
    (home / site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    assert '"moves": 38' in run(maze, "solve", "-", "--json", input=CLASSROOM, cwd=tmp_path)
    with Server(f"sqlite:///{tmp_path}/store.db", command=[maze], cwd=tmp_path) as server:
        page = server.fetch("/")[1].decode()
        assert "Solved in 38 moves" in page
        assert {server.fetch(path)[0] for path in re.findall(r'"(/static/.*?)"', page)} == {200}
