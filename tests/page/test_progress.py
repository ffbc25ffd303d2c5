"""The ticks and the place that a browser keeps."""

import pytest
from playwright.sync_api import expect

from support.browser import in_the_browser
from support.pages import play_through, rests_at, visit

pytestmark = in_the_browser


def ticks(tab):
    return tab.locator("#contents a:has(.watched:visible) .number")


def test_a_jump_to_the_end_earns_no_tick_and_playing_does(tab, short):
    clip = visit(tab, short.site).locator("#Lights")
    clip.locator("[name=seek]").fill(str(round(short.clips["Lights"]["seconds"] - 0.5, 1)))
    play_through(clip)
    expect(ticks(tab)).to_have_count(0)
    play_through(clip)
    expect(ticks(tab)).to_have_text(["1"])


def test_the_next_visit_opens_where_the_last_one_ended(tab, short):
    visit(tab, short.site, stop="Blank").locator("#Blank [name=seek]").fill("1")
    rests_at(tab, 1)
    for stop in ("", "Blank"):
        tab.goto("about:blank")
        expect(visit(tab, short.site, stop=stop).locator("#Blank")).to_be_visible()
        rests_at(tab, 1)
    tab.goto("about:blank")
    expect(visit(tab, short.site, stop="Lights").locator("#Lights")).to_be_visible()


@pytest.mark.sweep
def test_two_tabs_keep_each_others_ticks(tab, short, serve):
    url = serve(short.site).url
    tab.goto(f"{url}#Lights")
    with tab.context.new_page() as other:
        other.goto(f"{url}#Blank")
        play_through(tab.locator("#Lights"))
        play_through(other.locator("#Blank"))
        expect(ticks(other)).to_have_text(["1", "2"])
    expect(ticks(tab)).to_have_text(["1", "2"])
    tab.reload()
    expect(ticks(tab)).to_have_text(["1", "2"])


def test_the_ticks_that_the_released_page_stored_are_kept(tab, short, serve):
    tab.goto(serve(short.site).url + "Blank.html")
    tab.evaluate("""localStorage.setItem("costbowl / ended", '["Gone","Lights"]')""")
    play_through(tab.locator("#Blank"))
    tab.goto(tab.url.removesuffix("Blank.html"))
    expect(ticks(tab)).to_have_text(["1", "2"])
    assert tab.evaluate("localStorage['costbowl / ended']") == '["Gone","Lights","Blank"]'
