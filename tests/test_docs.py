"""These fail when the docs lag behind the product."""

import json
import re
from dataclasses import fields

import pytest

from tests.helpers import ROOT
from webapp import options
from webapp.cli.main import main
from webapp.core import ALGORITHMS, GENERATORS
from webapp.formats.write.exports import EXPORTS
from webapp.settings import Settings
from webapp.web import create_app

API = (ROOT / "docs" / "api.md").read_text("utf-8")


def test_every_setting_is_documented_with_its_default():
    hosting = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    for setting in fields(Settings):
        row = f"| `MAZE_{setting.name.upper()}` | {setting.default} | {setting.metadata['help']} |"
        assert row.replace("|  |", "| |") in hosting


def test_every_public_name_is_documented():
    tables = (
        options.SEARCH_OPTIONS,
        options.READING_OPTIONS,
        options.OUTPUT_OPTIONS,
        options.RECIPE_OPTIONS,
    )
    names = [f"`{name}`" for table in (*tables, ALGORITHMS, GENERATORS) for name in table]
    names += [f"maze {name}" for name in main.commands] + [f"maze.{kind}" for kind in EXPORTS]
    routes = [rule.rule for rule in create_app().url_map.iter_rules()]
    names += [route.partition("<")[0] for route in routes if route.startswith("/api/")]
    assert [name for name in names if name not in API] == []


def test_the_examples_are_true(capsys, monkeypatch):
    solved = json.loads(re.search(r"```json\n(.*?)```", API, re.DOTALL)[1])
    assert create_app().test_client().post("/api/solve", data="S0\n1E\n").json == solved
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", API, re.DOTALL)[1])
    assert capsys.readouterr().out.startswith("38\n")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]*)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
