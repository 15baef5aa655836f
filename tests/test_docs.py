"""The docs fail here when they drift from the code."""

import re
from pathlib import Path

import pytest

import games.scoring

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMPATIBILITY = (ROOT / "docs/compatibility.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_scoring_example_runs():
    [example] = re.findall("```python\n(.*?)```", COMPATIBILITY, re.DOTALL)
    names = {}
    exec(example, names)
    assert names["game"].winners == ["Bob"]


def test_the_names_that_scoring_exports_are_those_listed():
    listed = re.findall(r"^\| `(\w+)", COMPATIBILITY.partition("## Python")[2], re.MULTILINE)
    assert sorted(listed) == sorted(games.scoring.__all__)
