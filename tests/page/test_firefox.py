"""The player's main tests again, in Firefox."""

import pytest

from support.browser import in_the_browser
from support.firefox import eventually
from support.pages import colour_of, held

pytestmark = [in_the_browser, pytest.mark.sweep]


@pytest.fixture(params=["file", "http"])
def address_of(request, serve):
    """A site's address: as a file, and on a host without Range requests."""
    return lambda site: serve(site).url if request.param == "http" else f"{site.as_uri()}/"


def rests_at(firefox, seconds, near=1 / 15):
    firefox.wait_for(
        f"""[...document.querySelectorAll("video")].some((each) => each.paused && !each.seeking
        && each.readyState > 1 && Math.abs(each.currentTime - {seconds}) < {near})"""
    )


def shows(firefox, colour):
    eventually(lambda: colour_of(firefox.picture_of("video")) == colour, colour)


def test_a_clip_asks_and_goes_on_by_keyboard_and_earns_its_tick(firefox, riddle, address_of):
    firefox.goto(address_of(riddle.site) + "index.html#Riddle")
    firefox.click("#Riddle .screen")
    rests_at(firefox, held(riddle.clips["Riddle"]["beats"][1]) - 0.1, near=0.15)
    shows(firefox, "red")
    assert firefox.evaluate("document.activeElement.matches('.guess')")
    assert "is green" not in firefox.evaluate("document.body.innerText")
    firefox.press("Tab", "Enter")
    firefox.wait_for("$('video').ended && !$('.watched').hidden")
    assert firefox.evaluate("$('[name=guess]').value") == "Your guess: Blue"
    shows(firefox, "green")


def test_present_holds_on_each_beat_and_back_leaves_it(firefox, short, address_of):
    beats = short.clips["Lights"]["beats"]
    firefox.goto(address_of(short.site) + "index.html#data")
    firefox.click("#contents [href='#Lights']")
    firefox.click("#Lights [name=present]")
    rests_at(firefox, held(beats[0]))
    for key, beat, colour in (("Right", 1, "green"), (" ", 2, "blue"), ("Left", 1, "green")):
        firefox.press(key)
        rests_at(firefox, held(beats[beat]))
        shows(firefox, colour)
    assert firefox.evaluate("!$('.watched').hidden")
    firefox.send("Back")
    firefox.wait_for("$('#data h2').checkVisibility({ visibilityProperty: true })")


def test_the_transcript_seeks_space_pauses_and_the_place_is_kept(firefox, short, address_of):
    page, start = address_of(short.site) + "index.html", short.clips["Lights"]["beats"][1]["start"]
    firefox.goto(f"{page}#Lights")
    firefox.click("#Lights summary")
    firefox.click("#Lights .transcript li:nth-child(2) button")
    firefox.wait_for(f"$('video').currentTime > {start + 0.2}")
    firefox.click("#Lights .screen")
    for paused in ("false", "true"):
        firefox.press(" ")
        firefox.wait_for(f"$('video').paused == {paused}")
    place = firefox.evaluate("$('video').currentTime")
    firefox.goto(page)
    rests_at(firefox, place, near=0.3)


def test_a_large_clip_holds_on_a_host_without_range_requests(firefox, short, large, serve):
    beats = short.clips["Lights"]["beats"]
    firefox.goto(serve(large).url)
    firefox.click("#Lights [name=present]")
    for beat in beats[:2]:
        rests_at(firefox, held(beat))
        firefox.press("Right")
    firefox.press("Escape")


def test_the_ticks_that_the_released_page_stored_are_kept(firefox, short, serve):
    url = serve(short.site).url
    firefox.goto(url)
    firefox.evaluate("""localStorage.setItem("costbowl / ended", '["Blank"]')""")
    firefox.goto(url)
    ticked = "[...document.querySelectorAll('.watched')].map(({ hidden }) => !hidden)"
    assert firefox.evaluate(ticked) == [False, True]


def test_a_playground_descends(firefox, short):
    firefox.goto((short.site / "try-bowl.html").as_uri())
    firefox.click("[name=run]")
    firefox.wait_for("!$('[data-state=converged]').hidden")
    cost = firefox.evaluate("$('[name=shown_cost]').value").removeprefix("≈ ")
    assert float(cost) == pytest.approx(0.446, abs=0.002)
