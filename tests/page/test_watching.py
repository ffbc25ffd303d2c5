"""The player, from file:// and from a host without Range requests."""

import shutil

import pytest
from playwright.sync_api import expect

from costbowl.publish.manifest import Beat, read_manifest
from costbowl.publish.page.pages import PICTURE_SHARE
from costbowl.scenes.base.stage import CAPTION, PAGE
from costbowl.scenes.engine.geometry import FRAME

from support.browser import in_the_browser
from support.family import lesson_of
from support.pages import (
    captions_in,
    colour_in_the_middle,
    plays_past,
    rests_at,
    settles_on,
    visit,
    written,
)

pytestmark = in_the_browser


@pytest.fixture
def beats(short):
    return short.clips["Lights"]["beats"]


def test_the_page_cuts_the_frame_between_the_stage_and_the_captions():
    assert PAGE.bottom <= PICTURE_SHARE * FRAME.height <= CAPTION.top


def test_the_picture_plays_and_the_transcript_leads_and_follows(tab, short, beats):
    clip = visit(tab, short.site).locator("#Lights")
    tab.set_viewport_size({"width": 740, "height": 360})
    clip.locator(".screen").click()
    plays_past(tab, 0)
    expect(clip.locator(".player")).to_be_in_viewport(ratio=0.99)
    clip.get_by_role("button", name="Pause").click()
    clip.get_by_role("button", name="Captions").click()
    clip.get_by_text("Transcript").click()
    line = clip.get_by_role("button", name="Green.")
    line.evaluate("line => line.scrollIntoView()")
    line.get_by_text("Green.").click()
    plays_past(tab, beats[1]["start"])
    expect(line).to_have_attribute("aria-current", "true")
    expect(clip.locator(".picture")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [(340, 700), (640, 400), (1200, 800)], ids=str)
def test_one_caption_shows_and_no_control_covers_the_picture(tab, short, size):
    tab.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    player = visit(tab, short.site).locator("#Lights .player")
    player.locator("[name=seek]").press("End")
    rests_at(tab, short.clips["Lights"]["seconds"])
    screen, controls = (player.locator(part).bounding_box() for part in (".screen", ".controls"))
    assert controls["y"] >= screen["y"] + screen["height"] - 0.5
    assert player.bounding_box()["height"] <= size[1]
    assert not player.locator("video").evaluate("video => video.controls")
    assert player.locator(".caption").is_visible() == (size[0] < 500)
    settles_on(1, captions_in, player)
    player.get_by_role("button", name="Captions").click()
    settles_on(0, captions_in, player)


def test_a_seek_works_on_a_host_without_range_requests(tab, short, beats, serve):
    tab.goto(serve(short.site).url + "Lights.html")
    tab.locator("details").evaluate("transcript => { transcript.open = true; }")
    tab.locator("video").evaluate(
        "video => video.addEventListener('seeked', () => { video.pause(); })"
    )
    tab.get_by_role("button", name="Blue.").click()
    rests_at(tab, beats[2]["start"] + 1 / 30)
    settles_on("blue", colour_in_the_middle, tab.locator("video"))


def test_a_missing_file_is_told_and_can_be_tried_again(tab, short, serve, tmp_path):
    shutil.copy(short.site / "Lights.html", tmp_path)
    tab.goto(serve(tmp_path).url + "Lights.html")
    tab.get_by_role("button", name="Play").click()
    expect(tab.get_by_role("alert")).to_contain_text("not loading")
    shutil.copy(short.site / "Lights.mp4", tmp_path)
    tab.get_by_role("button", name="Try again").click()
    plays_past(tab, 0)
    expect(tab.get_by_role("alert")).to_be_hidden()


def test_a_screen_reader_gets_the_description_once_with_the_transcript_closed(tab, short):
    player = visit(tab, short.site).get_by_role("group", name="Lights")
    expect(player).to_have_accessible_description(short.clips["Lights"]["description"])
    assert short.clips["Lights"]["description"].count("A square.") == 1


def test_space_plays_and_pauses_after_a_click_on_the_picture(tab, short):
    tab.set_viewport_size({"width": 900, "height": 500})
    video = visit(tab, short.site).locator("#Lights video")
    video.click()
    plays_past(tab, 0)
    top = tab.evaluate("scrollY")
    for paused in (True, False):
        tab.keyboard.press("Space")
        expect(video).to_have_js_property("paused", paused)
    assert tab.evaluate("scrollY") == top


def test_the_speed_lasts_from_clip_to_clip_and_visit_to_visit(tab, short):
    visit(tab, short.site).locator("#Lights [name=speed]").select_option("1.5")
    expect(tab.locator("#Blank video")).to_have_js_property("playbackRate", 1.5)
    visit(tab, short.site, "Blank.html").get_by_role("button", name="Play").click()
    plays_past(tab, 0)
    expect(tab.locator("video")).to_have_js_property("playbackRate", 1.5)
    expect(tab.locator("[name=speed]")).to_have_value("1.5")


@pytest.mark.parametrize(
    ("page", "width", "height"),
    [("Lights.html", 800, 550), ("index.html", 1280, 720), ("index.html", 360, 640)],
)
def test_the_marked_line_and_the_picture_are_in_view_together(
    tab, short, tmp_path, page, width, height
):
    clip = read_manifest(short.site).clips[0]
    lines = [Beat(start=at / 10, end=(at + 1) / 10, caption="Words. " * 12) for at in range(30)]
    written(tmp_path, lesson_of("builtin"), [clip.model_copy(update={"beats": lines})])
    shutil.copy(short.site / "Lights.mp4", tmp_path)
    tab.set_viewport_size({"width": width, "height": height})
    visit(tab, tmp_path, page).get_by_text("Transcript").click()
    for key in ("End", "Home"):
        tab.locator("[name=seek]").press(key)
        expect(tab.locator(".transcript [aria-current=true]")).to_be_in_viewport(ratio=0.9)
        expect(tab.locator(".picture")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [(320, 568), (360, 640), (390, 844)], ids=str)
def test_a_phone_that_is_turned_keeps_the_picture_and_its_caption_in_view(tab, short, size):
    tab.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    screen = visit(tab, short.site).locator("#Lights .screen")
    screen.click()
    plays_past(tab, 0)
    tab.set_viewport_size(dict(zip(("height", "width"), size, strict=True)))
    expect(screen).to_be_in_viewport(ratio=0.99)
    settles_on(1, captions_in, tab.locator("#Lights .player"))
