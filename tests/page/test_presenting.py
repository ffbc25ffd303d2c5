"""Present mode and full screen."""

import pytest
from playwright.sync_api import expect

from support.browser import in_the_browser
from support.pages import (
    captions_in,
    colour_in_the_middle,
    held,
    hurry,
    plays_past,
    rests_at,
    settles_on,
    visit,
)

pytestmark = in_the_browser


@pytest.fixture
def beats(short):
    return short.clips["Lights"]["beats"]


def presenting(tab, beats):
    """Presents the first clip, up to its first hold."""
    player = tab.locator("#Lights .player")
    hurry(player)
    player.get_by_role("button", name="Present").click()
    rests_at(tab, held(beats[0]))
    return player


def test_it_goes_beat_by_beat_earns_the_tick_and_goes_on_to_the_next_clip(tab, short, beats):
    player = presenting(visit(tab, short.site), beats)
    video = player.locator("video")
    tab.wait_for_function("document.fullscreenElement")
    expect(tab.locator("#contents")).to_be_hidden()
    for act, beat, colour in (
        (lambda: tab.keyboard.press("PageDown"), 1, "green"),
        (lambda: tab.keyboard.press("ArrowLeft"), 0, "red"),
        (video.click, 1, "green"),
        (lambda: tab.keyboard.press("Space"), 2, "blue"),
    ):
        act()
        rests_at(tab, held(beats[beat]))
        settles_on(colour, colour_in_the_middle, video)
    settles_on(1, captions_in, player)
    tab.keyboard.press("c")
    settles_on(0, captions_in, player)
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#Blank [name=beat]")).to_have_text("1 / 1")
    tab.keyboard.press("PageUp")
    expect(player.locator("[name=beat]")).to_have_text("3 / 3")
    tab.keyboard.press("Escape")
    expect(player.get_by_role("button", name="Present", exact=True)).to_be_focused()
    expect(tab.get_by_role("link", name="Lights watched")).to_be_visible()


def test_no_press_skips_a_beat_unseen(tab, short, beats):
    player = presenting(visit(tab, short.site), beats)
    player.locator("video").evaluate("video => video.playbackRate = 0.1")
    player.locator("[name=forward]").evaluate("next => { next.click(); next.click(); }")
    expect(player.locator("[name=beat]")).to_have_text("2 / 3")
    expect(player.locator("video")).to_have_js_property("paused", False)
    plays_past(tab, beats[1]["start"] + 0.1)
    tab.keyboard.press("ArrowRight")
    rests_at(tab, held(beats[1]))
    expect(player.locator("[name=beat]")).to_have_text("2 / 3")


def test_the_speed_menu_only_sets_the_speed(tab, short, beats):
    player = presenting(visit(tab, short.site), beats)
    player.locator("[name=speed]").click()
    for key in ("ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(player.locator("video")).to_have_js_property("playbackRate", 1.25)
    expect(player.locator("[name=beat]")).to_have_text("1 / 3")
    tab.keyboard.press("ArrowDown")
    expect(player.locator("[name=beat]")).to_have_text("2 / 3")


@pytest.mark.parametrize("mode", ["Present", "Full screen"])
def test_the_browsers_back_leaves_the_mode_and_shows_the_stop_before(tab, short, mode):
    visit(tab, short.site, stop="data").locator("#contents [href='#Lights']").click()
    tab.get_by_role("button", name=mode).click()
    tab.wait_for_function("document.fullscreenElement")
    tab.evaluate("history.back()")
    expect(tab.locator("#data h2")).to_be_visible()
    tab.wait_for_function("!document.fullscreenElement")
    expect(tab.locator("#Lights video")).to_have_js_property("paused", True)


def test_a_large_clip_holds_and_seeks_on_a_host_without_range_requests(tab, large, beats, serve):
    tab.goto(serve(large).url)
    tab.locator("#Lights video").evaluate(
        "video => video.ontimeupdate = () => (window.times ??= []).push(video.currentTime)"
    )
    presenting(tab, beats)
    assert max(tab.evaluate("times")) < beats[1]["end"], "it ran on while it waited for the file"

    tab.goto(serve(large).url + "Lights.html")
    tab.get_by_text("Transcript").click()
    tab.locator("video").evaluate(
        "video => video.ontimeupdate = () => (window.times ??= []).push(video.currentTime)"
    )
    tab.get_by_role("button", name="Blue.").click()
    plays_past(tab, beats[2]["start"] + 0.2)
    assert not [time for time in tab.evaluate("times") if 0.5 < time < beats[2]["start"]]
