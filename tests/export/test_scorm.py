"""The package in a browser, against the scorm-again runtime."""

import pytest
from playwright.sync_api import expect

from support.browser import in_the_browser
from support.exports import TITLE
from support.pages import play_through, rests_at

pytestmark = in_the_browser


def test_the_manifest_lists_every_file_and_the_page_works_without_an_lms(lms):
    listed = [file.get("href") for file in lms.manifest.iterfind(".//{*}file")]
    assert sorted(lms.names) == sorted(["imsmanifest.xml", *listed])
    assert lms.manifest.findtext(".//{*}schemaversion") == "1.2"
    assert lms.manifest.findtext(".//{*}item/{*}title") == TITLE
    lms.tab.goto(lms.address)
    expect(lms.tab.frame_locator("iframe").locator("h1")).to_have_text(TITLE)
    expect(lms.tab.frame_locator("iframe").locator("#embed")).to_have_count(0)


@pytest.mark.sweep
def test_a_student_resumes_and_completes_across_a_replaced_package(lms):
    page = lms.visit()
    lms.finish(page, "Zebra")
    lms.seek(page, "Again", 2)
    stored = lms.leave()
    assert (stored["core"]["lesson_status"], stored["core"]["exit"]) == ("incomplete", "suspend")

    identifiers = [each.get("identifier") for each in lms.manifest.iter()]
    lms.upload("--only", "Zebra,Again")
    assert [
        each.get("identifier") for each in lms.manifest.iter() if each.get("identifier")
    ] == list(filter(None, identifiers))
    page = lms.visit(stored)
    rests_at(page, 2)
    expect(page.locator("#Again")).to_be_visible()
    expect(page.locator("#contents .watched:visible")).to_have_count(1)
    lms.finish(page, "Again")
    stored = lms.leave()
    assert stored["core"]["lesson_status"] == "completed"

    lms.upload()
    lms.visit(stored)
    assert lms.leave()["core"]["lesson_status"] == "completed", "a new clip takes nothing away"

    page = lms.visit()
    lms.tab.wait_for_function("stored")
    expect(page.locator("#contents .watched:visible"), "another student").to_have_count(0)


def test_browsing_records_nothing(lms):
    lms.seek(lms.visit(lesson_mode="browse"), "Mute", 1)
    assert lms.leave() is None


@pytest.mark.sweep
def test_a_jump_to_the_end_completes_nothing_and_two_halves_make_a_whole(lms):
    page, length = lms.visit(), lms.course.clips["Again"]["seconds"]
    lms.seek(page, "Again", round(length * 0.45, 1))
    play_through(page.locator("#Again"))
    stored = lms.leave()
    page = lms.visit(stored)
    rests_at(page, length)
    expect(page.locator("#contents .watched:visible")).to_have_count(0)
    lms.seek(page, "Again", 0)
    page.locator("#Again video").evaluate(
        "(video, at) => video.ontimeupdate = () => video.currentTime > at && video.pause()",
        length * 0.5,
    )
    page.locator("#Again [name=play]").click()
    expect(page.get_by_role("link", name="Again watched")).to_be_visible(timeout=15_000)


def test_what_the_released_launcher_stored_opens_whole(lms):
    core = {"lesson_location": "Again 1.5", "lesson_status": "incomplete"}
    page = lms.visit({"core": core, "suspend_data": "Zebra Gone Mute"})
    rests_at(page, 1.5)
    expect(page.locator("#Again")).to_be_visible()
    expect(page.locator("#contents .watched:visible")).to_have_count(2)
    assert page.evaluate("Object.keys(localStorage)") == [], "the next student may sit here"
    stored = lms.leave()
    assert stored["suspend_data"].split()[:3] == ["Zebra", "Gone", "Mute"]
    assert core.items() <= stored["core"].items()
