"""Snippets as a teacher copies them, pasted into a page of another origin."""

import os
import time

import pytest
from playwright.sync_api import expect

from support.browser import in_the_browser
from support.pages import captions_in, plays_past, rests_at, settles_on, visit
from support.site import short_course

pytestmark = in_the_browser


def snippets(tab, address, title="Lights"):
    tab.goto(f"{address}#embed")
    tab.get_by_label("What to embed").select_option(label=title)
    return [tab.locator(f"#embed [name={name}]").input_value() for name in ("frame", "link")]


def pasted(tab, serve, folder, *snippets):
    folder.mkdir()
    (folder / "index.html").write_text("<!doctype html>" + "<p>".join(snippets), "utf-8")
    tab.goto(serve(folder).url)


def shows_one_caption(player_page, seconds):
    player_page.locator("[name=seek]").press("End")
    rests_at(player_page, seconds)
    settles_on(1, captions_in, player_page.locator(".player"))


@pytest.mark.parametrize("captions", ["burned", pytest.param("track", marks=pytest.mark.sweep)])
def test_both_snippets_play_with_one_caption(tab, short, serve, tmp_path, captions):
    if captions == "track":
        short = short_course(tmp_path / "course", settings='captions = "track"')
        short.build()
    pasted(tab, serve, tmp_path / "lms", *snippets(tab, serve(short.site).url))
    tab.frame_locator("iframe").locator(".screen").click()
    plays_past(tab.frames[1], 0)
    shows_one_caption(tab.frames[1], short.clips["Lights"]["seconds"])
    tab.get_by_role("link", name="Lights").click()
    shows_one_caption(tab, short.clips["Lights"]["seconds"])


@pytest.mark.sweep
def test_a_snippet_outlives_a_rebuild_whatever_the_cache_holds(tab, serve, tmp_path):
    course = short_course(tmp_path / "course")
    course.build()
    # With no Cache-Control, a browser keeps a file for a tenth of its age.
    for file in course.site.iterdir():
        os.utime(file, (time.time() - 10**7,) * 2)
    server = serve(course.site)
    frame = snippets(tab, server.url)[0]
    frames = [frame, frame.replace("Lights.html", "try-drag.html")]
    pasted(tab, serve, tmp_path / "lms", *frames)
    clip, board = (tab.frame_locator("iframe").nth(index) for index in (0, 1))
    clip.locator(".screen").click()
    plays_past(tab.frames[1], 0)
    expect(board.locator("[name=shown_w]")).to_have_text("≈ 1.14")
    course.edit("5.50", "12.50")
    course.build()
    server.asked.clear()
    tab.reload()
    expect(clip.locator(".transcript")).to_contain_text("The mean is 4.14.")
    expect(board.locator("[name=shown_w]")).to_have_text("≈ 1.855")
    clip.locator(".screen").click()
    plays_past(tab.frames[1], 0)
    files = course.clips["Lights"]["files"]
    assert f"/Lights.mp4?v={files['Lights.mp4'][:12]}" in server.asked
    assert clip.locator("video").get_attribute("poster").endswith(files["Lights.jpg"][:12])
    assert "/Lights.html" not in server.asked, "the cache was to be warm"
    tab.goto(server.url)
    expect(tab.locator("#data")).to_contain_text("1.855")


@pytest.mark.sweep
def test_two_embedded_clips_never_play_at_once(tab, short, serve, tmp_path):
    frame = snippets(tab, serve(short.site).url)[0]
    pasted(tab, serve, tmp_path / "lms", frame, frame)
    for index in (0, 1):
        tab.frame_locator("iframe").nth(index).locator(".screen").click()
        plays_past(tab.frames[index + 1], 0)
    first = tab.frames[1].locator("video")
    expect(first).to_have_js_property("paused", True)
    assert not first.evaluate("video => video.ended")


def test_any_address_of_the_folder_will_do_and_is_remembered(tab, short):
    visit(tab, short.site, stop="Blank").get_by_role("link", name="For teachers").click()
    address, link = tab.get_by_label("Address of the folder"), tab.locator("[name=link]")
    for typed, folder in {
        "": "",
        "../clips": "../clips/",
        "/v1.2/clips/": "/v1.2/clips/",
        "localhost:8000": "http://localhost:8000/",
        "example.org": "https://example.org/",
        "https://example.org/a/index.html?x=1#Lights": "https://example.org/a/",
        "https://example.org/a/#Lights": "https://example.org/a/",
        ' example.org/my "course"/Lights.html ': "https://example.org/my%20%22course%22/",
    }.items():
        address.fill(typed)
        snippet = f'<a href="{folder}Blank.html">Blank &#38; &#34;bare&#34;</a>'
        assert link.input_value() == snippet
    visit(tab, short.site, "Lights.html").go_back()
    expect(link).to_be_visible()
    assert folder in link.input_value()
    tab.reload()
    assert folder in link.input_value()
    tab.get_by_role("button", name="Copy the link").click()
    expect(tab.get_by_text("Copied")).to_be_visible()
    address.fill("")
