"""The course page in headless Chromium, opened from file:// after the folder has been moved."""

import shutil
from fractions import Fraction

import pytest
from playwright.sync_api import sync_playwright

from costbowl.core.framing.playgrounds import playgrounds
from costbowl.core.maths.cost import Line
from costbowl.publish.page.course_page import course_page

from support.family import FAMILY, lesson_of
from support.screen import family, numbers


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        yield playwright.chromium.launch(
            executable_path=chromium, channel=None if chromium else "chrome"
        )


@pytest.fixture
def visit(browser):
    page, complaints = browser.new_page(), []
    page.on("pageerror", complaints.append)
    page.on("console", lambda entry: entry.type == "error" and complaints.append(entry.text))
    page.on(
        "request",
        lambda asked: asked.url.startswith(("file:", "data:")) or complaints.append(asked.url),
    )

    def visit(folder):
        page.goto((folder / "index.html").as_uri())
        return page

    yield visit
    page.close()
    assert complaints == []


def page_without_clips(visit, folder, lesson):
    (folder / "index.html").write_bytes(course_page(lesson, []))
    return visit(folder)


def shown(playground, name):
    return numbers(playground.locator(f"[name=shown_{name}]").inner_text())[0]


def test_a_clip_plays_seeks_and_follows_its_transcript(course, visit):
    page, beats = visit(course.site), course.clips["OneDot"]["beats"]
    video = "document.querySelector('#OneDot video')"
    page.click("#OneDot summary:text('Transcript')")
    page.locator("#OneDot .transcript button").nth(3).click()
    page.wait_for_function(f"{video}.currentTime > {beats[3]['start'] + 0.3}")
    page.evaluate(f"{video}.pause(); {video}.currentTime = {beats[2]['start'] + 0.5}")
    page.wait_for_selector("#OneDot .transcript li:nth-child(3)[aria-current]")
    cues = page.evaluate(
        f"[...{video}.textTracks[0].cues].map(cue => cue.getCueAsHTML().textContent)"
    )
    assert cues == [beat["caption"] for beat in beats]
    assert page.evaluate(f"{video}.textTracks[0].kind") == "metadata", "they are burned in already"


def test_track_captions_show_and_a_changed_clip_has_a_new_address(course, visit):
    before = visit(course.site).get_attribute("#OneDot video", "src")
    course.start(["OneDot"], settings='captions = "track"').build()
    page = visit(course.site)
    assert page.get_attribute("#OneDot video", "src") != before
    track = "document.querySelector('video').textTracks[0]"
    page.wait_for_function(f"{track}.mode == 'showing' && {track}.cues.length > 3")
    assert 'kind="captions"' in page.locator("textarea").first.input_value()


def test_snippets_take_the_address_of_the_upload(course, visit):
    page = visit(course.site)
    page.click("#OneDot summary:text('Embed')")
    page.fill("#OneDot .base", "https://example.org/my course")
    html, markdown = (area.input_value() for area in page.locator("#OneDot textarea").all())
    assert html.startswith("<video ")
    assert 'src="https://example.org/my%20course/OneDot.mp4?v=' in html
    assert "<track" not in html
    assert "](https://example.org/my%20course/OneDot.jpg?v=" in markdown


def test_nothing_overflows_a_phone_and_answers_start_hidden(course, visit):
    page = visit(course.site)
    page.set_viewport_size({"width": 340, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    answer = page.locator(".review details p").first
    assert not answer.is_visible()
    page.locator(".review summary").first.click()
    assert answer.is_visible()


@family()
def test_sliders_follow_the_core(tmp_path, visit, data):
    lesson = lesson_of(data)
    page = page_without_clips(visit, tmp_path, lesson)
    for playground in playgrounds(lesson):
        board = page.locator(f"#{playground.name}")
        for index, setting in enumerate(playground.settings):
            if len(playground.settings) > 1:
                board.locator("[name=setting]").nth(index).check()
            slider, cost = board.locator("[name=w]"), setting.view.cost
            drawn, notch = board.locator("path.line").get_attribute("d"), int(slider.input_value())
            slider.scroll_into_view_if_needed()
            box = slider.bounding_box()
            page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            page.mouse.down()
            page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2, steps=3)
            page.mouse.up()
            slider.press("ArrowLeft")
            assert int(slider.input_value()) != notch
            assert board.locator("path.line").get_attribute("d") != drawn
            w = setting.w.low + int(slider.input_value()) * setting.w.step
            pivoted = Line.through((cost.mean_x, cost.mean_y), w)
            line = Line(w, setting.start.b) if setting.b else pivoted
            for name, exact in (("w", line.w), ("b", line.b), ("cost", cost(line))):
                assert shown(board, name).is_near(float(exact)), (playground.name, name)
            if setting.b:
                board.locator("[name=best]").click()
                assert shown(board, "cost").is_near(float(cost.least))


def test_the_best_fit_button_gives_the_published_figures(tmp_path, visit):
    board = page_without_clips(visit, tmp_path, lesson_of("builtin")).locator("#both-knobs")
    board.locator("[name=best]").click()
    assert [shown(board, name).value for name in ("w", "b", "cost")] == [
        Fraction("0.2"),
        Fraction("2.05"),
        0,
    ]
    board.get_by_label("All the dots").check()
    board.locator("[name=best]").click()
    assert board.locator("output").all_inner_texts() == ["≈ 1.1429", "≈ 1.0530", "≈ 0.4464"]


def test_a_users_text_stays_text_and_the_notation_is_theirs(tmp_path, visit):
    header = '</script><script>alert(1)</script>,"a --> b #read(""x"")"'
    settings = 'title = "<b>{{ 1 }}</b> & @w"\nnotation = "theta"'
    page = page_without_clips(
        visit, tmp_path, lesson_of(FAMILY["builtin"].replace("x,y", header), settings)
    )
    assert page.title() == page.inner_text("h1") == "<b>{{ 1 }}</b> & @w"
    heads = ["x: </script><script>alert(1)</script>", 'y: a --> b #read("x")']
    assert page.locator("th").all_inner_texts() == heads
    assert "θ₀ + θ₁x" in page.inner_text("#one-dot")
