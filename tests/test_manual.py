"""The manual's links lead somewhere, and its lines for the extras are safe to type."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from costbowl.core.errors import needs_extra

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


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
    broken = []
    for link in filter(None, (part.attrGet("href") or part.attrGet("src") for part in parts)):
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
    )
    assert broken_links(page) == ["page.md#fit", "lost.png", "lost.md", "#comment"]


@pytest.mark.parametrize(("extra", "page"), [("slides", "exports"), ("narration", "narration")])
def test_an_extra_is_added_as_make_would_so_the_checkout_stays_the_one_that_runs(extra, page):
    line = needs_extra(extra).partition("run: ")[2]
    assert line == f'pip install --editable ".[{extra}]" --constraint constraints.txt'
    assert line in (ROOT / "docs" / f"{page}.md").read_text("utf-8").splitlines()
