"""The manual's links lead somewhere, and it names what the program has."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command

from costbowl.core.errors import needs_extra
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.settings import Settings
from costbowl.publish.cli import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub names them."""
    tokens = tokens_of(page)
    headings = (tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open")
    texts = ("".join(part.content for part in heading.children) for heading in headings)
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in texts}


def broken_links(page):
    parts = (part for token in tokens_of(page) for part in token.children or ())
    links = [part.attrGet("href") or part.attrGet("src") for part in parts]
    links += re.findall(r'<img src="(.*?)"', page.read_text("utf-8"))
    broken = []
    for link in filter(None, links):
        scheme, _, path, _, anchor = urlsplit(unquote(link))
        target = page.parent / (path or page.name)
        if not scheme and (not target.exists() or (anchor and anchor not in anchors_of(target))):
            broken.append(link)
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert broken_links(page) == []


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# `fit()`, and more\n\n[a](#fit-and-more) [b](page.md#fit) ![c](lost.png)\n\n"
        "| Page |\n|---|\n| [d](lost.md) |\n\n```sh\n# comment\n```\n\n[e](#comment)\n"
        '\n<img src="lost.webp">\n'
    )
    assert broken_links(page) == ["page.md#fit", "lost.png", "lost.md", "#comment", "lost.webp"]


def test_the_readme_lists_every_page_and_counts_the_clips():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []
    assert re.findall(r"(\d+) short clips", readme) == [str(len(catalogue()))]


def test_the_reference_has_every_lesson_key():
    named = re.findall(r"`\[*(\w+)]*`", (ROOT / "docs" / "lesson-file.md").read_text("utf-8"))
    assert Settings.model_fields.keys() - set(named) == set()


def test_the_reference_has_every_command_and_option():
    reference = (ROOT / "docs" / "commands.md").read_text("utf-8")
    commands = get_command(app).commands
    assert commands.keys() == set(re.findall(r"`costbowl (\w+)", reference))
    named = set(re.findall(r"(?<![\w-])--?[\w-]+", reference))
    options = [each.opts for command in commands.values() for each in command.params]
    assert [names for names in options if names[0][0] == "-" and not named & {*names}] == []


def test_the_gallery_has_every_clip_in_order():
    gallery = (ROOT / "docs" / "gallery.md").read_text("utf-8")
    assert re.findall(r"(?m)^manim render \S+ (\w+)$", gallery) == list(catalogue())


@pytest.mark.parametrize(("extra", "page"), [("slides", "exports"), ("narration", "narration")])
def test_an_extra_is_added_as_make_would_so_the_checkout_stays_the_one_that_runs(extra, page):
    line = needs_extra(extra).partition("run: ")[2]
    assert line == f'pip install --editable ".[{extra}]" --constraint constraints.txt'
    assert line in (ROOT / "docs" / f"{page}.md").read_text("utf-8").splitlines()
