"""A clip stops at its question, and nothing gives the answer away before it."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from costbowl.publish.page.pages import PICTURE_SHARE

from support.browser import in_the_browser
from support.pages import colour_in_the_middle, held, hurry, rests_at, settles_on, visit

pytestmark = in_the_browser


@pytest.fixture
def question(riddle):
    return riddle.clips["Riddle"]["beats"][1]


def plays_to(question, page):
    clip = page.locator("#Riddle")
    hurry(clip)
    clip.locator("[name=play]").click()
    rests_at(page, held(question) - 0.15, within_seconds=0.2)
    return clip


def goes_on(clip):
    expect(clip.locator(".guess")).to_be_hidden()
    expect(clip.locator("video")).to_have_js_property("ended", True, timeout=15_000)


def test_it_waits_for_a_pick_by_keyboard_and_marks_nothing(tab, riddle, question):
    clip = plays_to(question, visit(tab, riddle.site))
    choices = clip.get_by_role("group", name="What comes next?")
    expect(choices).to_be_focused()
    expect(choices.get_by_role("button")).to_have_text(["A Blue", "B Green", "Just show me"])
    settles_on("red", colour_in_the_middle, clip.locator("video"))
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    goes_on(clip)
    expect(clip.locator("[name=guess]")).to_have_text("Your guess: Blue")
    expect(clip.locator(".player")).to_be_focused()
    assert "Blue" not in tab.evaluate("JSON.stringify(localStorage)")


def test_an_embedded_clip_asks_and_a_student_may_pass(tab, riddle, question, serve, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<iframe src="{serve(riddle.site).url}Riddle.html" width="800" height="550"></iframe>'
    )
    tab.goto(serve(tmp_path).url)
    clip = plays_to(question, tab.frames[1])
    expect(clip.locator(".guess")).to_be_in_viewport(ratio=1)
    clip.get_by_text("Transcript").click()
    picture, choices = (clip.locator(part).bounding_box() for part in ("video", ".guess"))
    assert choices["y"] == pytest.approx(picture["y"] + PICTURE_SHARE * picture["height"], abs=1)
    clip.get_by_role("button", name="Just show me").click()
    goes_on(clip)
    expect(clip.locator("[name=guess]")).to_be_hidden()


@pytest.mark.sweep
def test_play_passes_and_a_replay_asks_again(tab, riddle, question):
    clip = plays_to(question, visit(tab, riddle.site))
    tab.keyboard.press("Space")
    goes_on(clip)
    expect(plays_to(question, tab).locator(".guess")).to_be_visible()


def test_on_a_phone_a_pick_need_not_wait_for_the_stop(tab, riddle, question):
    tab.set_viewport_size({"width": 360, "height": 640})
    clip = visit(tab, riddle.site).locator("#Riddle")
    hurry(clip)
    clip.locator("[name=seek]").fill(str(round(question["start"] + 0.2, 1)))
    picture, choices = (clip.locator(part).bounding_box() for part in (".picture", ".guess"))
    assert choices["y"] >= picture["y"] + picture["height"] - 0.5
    clip.get_by_role("button", name="B Green").click()
    goes_on(clip)


def test_present_holds_at_the_question_for_the_room(tab, riddle, question):
    clip = visit(tab, riddle.site).locator("#Riddle")
    hurry(clip)
    clip.locator("[name=seek]").fill(str(round(question["start"] + 0.2, 1)))
    clip.get_by_role("button", name="Present").click()
    rests_at(tab, held(question))
    clip.get_by_role("button", name="A Blue").click()
    rests_at(tab, held(riddle.clips["Riddle"]["beats"][2]))
    expect(clip.locator("[name=beat]")).to_have_text("3 / 3")


def test_nothing_tells_the_answer_or_the_best_line_first(tab, riddle, question):
    clip = visit(tab, riddle.site).locator("#Riddle")
    clip.get_by_text("Transcript").click()
    for told in ("is green", "turns green", "1.14", "best line"):
        assert told not in tab.inner_text("body")
    expect(clip.locator(".player")).to_have_accessible_description("A red square.")
    with Image.open(riddle.site / "Riddle.jpg") as poster:
        assert poster.getpixel((427, 240)) == pytest.approx((255, 0, 0), abs=12)
    plays_to(question, tab).get_by_role("button", name="Just show me").click()
    expect(clip.get_by_role("button", name="It is green.")).to_be_visible()
    expect(clip.locator(".note")).to_be_visible()


def test_a_reader_can_have_the_whole_transcript(tab, riddle):
    visit(tab, riddle.site, "Riddle.html").get_by_text("Transcript").click()
    tab.get_by_role("button", name="Show the rest").click()
    expect(tab.get_by_role("button", name="It is green.")).to_be_focused()
    expect(tab.locator(".note")).to_contain_text("It turns green.", use_inner_text=True)
