"""The manual parses, its links lead somewhere, and its Python examples give what they show."""

import doctest
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from docutils import nodes
from docutils.core import publish_doctree

from dnd_arena.core import record
from dnd_arena.modes import MODE_NAMES, get_mode
from dnd_arena.modes.gauntlet.challenges import packing
from dnd_arena.modes.tactics.online import archive, protocol
from dnd_arena.storage.schema import MIGRATIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.rst", ROOT / "CHANGELOG.rst", *sorted(ROOT.glob("docs/*.rst"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def parsed(page):
    """The page's tree. A warning raises."""
    settings = {"halt_level": 2, "file_insertion_enabled": False}
    return publish_doctree(page.read_text("utf-8"), str(page), settings_overrides=settings)


def links(page):
    """The file and the anchor of each relative link and picture."""
    for element in parsed(page).findall(nodes.Element):
        address = urlsplit(element.get("refuri") or element.get("uri") or "")
        if address.path and not address.scheme:
            yield (page.parent / unquote(address.path)).resolve(), address.fragment


@each_page
def test_a_page_parses_without_warnings_and_has_a_title(page):
    assert parsed(page).next_node(nodes.title)


@each_page
def test_its_links_exist(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in parsed(target).ids


def test_the_readme_leads_to_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {target for target, _ in links(PAGES[0])}


def test_the_tables_of_versions_have_every_format_and_every_mode():
    page = (ROOT / "docs" / "formats.rst").read_text("utf-8").partition("\nVersions\n")[2]
    rows = re.findall(r"^`*(\w[\w' ]*?)(?:``| <.*>`_)? +(\d+(?:, \d+)*)\b", page, re.MULTILINE)
    listed = {name: [*map(int, versions.split(","))] for name, versions in rows}
    latest = {
        "Record": record.FORMAT,
        "Challenge code": packing.FORMAT,
        "Save file": len(MIGRATIONS),
        "Server's file": archive.FORMAT,
        "Protocol": protocol.PROTOCOL,
    }
    for name, version in latest.items():
        assert listed[name] == [*range(1, version + 1)]
    for name in MODE_NAMES:
        assert listed[name] == sorted(get_mode(name).rules_by_version)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>> " in page.read_text("utf-8")], ids=lambda p: p.name
)
def test_its_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    result = doctest.testfile(str(page), False, encoding="utf-8", optionflags=flags, verbose=False)
    assert result.attempted and not result.failed
