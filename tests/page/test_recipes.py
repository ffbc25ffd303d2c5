"""The recipes of docs/embedding.md, as they are printed there."""

import os
import re

import pytest
from playwright.sync_api import expect

from support.browser import in_the_browser
from support.pages import plays_past
from support.processes import BIN, ROOT, succeed
from support.site import short_course

pytestmark = [in_the_browser, pytest.mark.sweep]


def printed(name):
    text = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    return re.search(rf"(?s)```\w+\n((?:#|<!--) {re.escape(name)}\b.*?)```", text)[1]


@pytest.mark.parametrize(
    ("command", "files", "page"),
    [
        ("mkdocs build --strict --site-dir _site", ["mkdocs.yml", "clips.py"], "docs/index.md"),
        ("sphinx-build -W . _site", ["conf.py"], "index.md"),
    ],
    ids=["mkdocs", "sphinx"],
)
def test_the_sites_own_build_regenerates_the_clips(tab, serve, tmp_path, command, files, page):
    course = short_course(tmp_path)
    for name in files:
        (tmp_path / name).write_text(printed(name), "utf-8")
    (tmp_path / page).parent.mkdir(exist_ok=True)
    frame = printed("index.md").replace("BestLine", "Lights")
    (tmp_path / page).write_text(f"# Week 1\n\n{frame}", "utf-8")
    path = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    succeed(command.split(), tmp_path, path)
    course.edit("5.50", "12.50")
    succeed(command.split(), tmp_path, path)

    # A theme may want scripts from other sites, which are no part of the recipe.
    built = (tmp_path / "_site" / "index.html").read_text("utf-8")
    (tmp_path / "_site" / "bare.html").write_text(re.search(r"(?s)<iframe.*?</iframe>", built)[0])
    tab.goto(serve(tmp_path / "_site").url + "bare.html")
    player = tab.frame_locator("iframe")
    expect(player.locator(".transcript")).to_contain_text("The mean is 4.14.")
    player.locator(".screen").click()
    plays_past(tab.frames[1], 0)
