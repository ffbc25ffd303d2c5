"""Finding one's way, the lesson's own words and looks, and the seam for an LMS."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from costbowl.core.lessons.lesson import load_lesson
from costbowl.publish.manifest import read_manifest
from costbowl.publish.page.outline import outline
from costbowl.publish.page.playgrounds import playgrounds

from support import made_up
from support.browser import in_the_browser
from support.family import FAMILY, lesson_of
from support.pages import PREPARING, play_through, plays_past, records, rests_at, visit, written
from support.site import Course

pytestmark = in_the_browser


def named(course, *names):
    """The course's first clip, under the names of some of ours."""
    clip = read_manifest(course.site).clips[0]
    return [clip.model_copy(update={"name": r.name, "files": r.files}) for r in records(*names)]


def test_stops_follow_the_lessons_order_with_only_the_playgrounds_prepared_for():
    lesson, clips = lesson_of("builtin"), records("BowlDescent", "Mine", "BestLine", "TwoDots")
    parts = outline(lesson, clips, playgrounds(lesson))
    assert [[stop.id for stop in part.stops] for part in parts] == [
        ["BowlDescent", "bowl", "Mine", "review-1"],
        ["BestLine", "TwoDots", "both-knobs", "review-2"],
        ["data"],
    ]
    assert [stop.number for part in parts for stop in part.stops if stop.number] == [1, 2, 3, 4]


def test_a_student_knows_where_they_are_and_loads_only_that(tab, short, serve):
    server = serve(short.site)
    tab.goto(server.url)
    expect(tab.locator(".place")).to_have_text("Clip 1 of 2")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator("#Lights h2")).to_be_focused()
    tab.get_by_role("button", name="Play").click()
    plays_past(tab, 0)
    assert not [path for path in server.asked if "Blank" in path]
    tab.locator(".bar [rel=next]").click()
    expect(tab.locator("#contents [aria-current=step]")).to_contain_text('2 Blank & "bare"')
    assert tab.locator("#Lights video").evaluate("video => video.paused")
    tab.go_back()
    expect(tab.locator("#Lights")).to_be_visible()


def test_every_stop_fits_a_phone_and_next_passes_the_teachers_by(tab, short, tmp_path):
    tab.set_viewport_size({"width": 320, "height": 640})
    visit(tab, written(tmp_path, lesson_of("long_header"), named(short, *PREPARING)))
    stops = tab.locator(".stop").evaluate_all("stops => stops.map(stop => stop.id)")
    for stop in stops[:-1]:
        if stop != stops[0]:
            tab.locator(".bar [rel=next]").click()
        expect(tab.locator(f"#{stop}")).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") <= 320, stop
    expect(tab.locator(".bar [rel=next]")).to_be_hidden()
    tab.get_by_role("button", name="Contents").click()
    tab.get_by_role("link", name="For teachers").click()
    expect(tab.locator("#embed")).to_be_visible()
    expect(tab.locator("#contents")).to_be_hidden()


def test_a_link_to_a_stop_shows_its_heading_and_names_the_tab(tab, tmp_path):
    tab.set_viewport_size({"width": 800, "height": 600})
    written(tmp_path, lesson_of("builtin", 'title = "Week 1"'))
    for stop in ("BowlDescent", "part-2"):
        tab.goto("about:blank")
        heading = visit(tab, tmp_path, stop=stop).locator("h2:visible")
        tab.wait_for_function("scrollY > 0")
        bar = tab.locator(".bar").bounding_box()
        assert heading.bounding_box()["y"] >= bar["y"] + bar["height"] - 1
    stops = ("bowl", "data", "embed", "review-1", "review-2")
    titles = [
        visit(tab, tmp_path, stop=stop).wait_for_selector(f"#{stop}") and tab.title()
        for stop in stops
    ]
    assert titles[0] == "Roll the marble · Week 1"
    assert len(set(titles)) == len(stops)


def test_on_a_phone_the_contents_open_at_the_current_stop(tab, tmp_path):
    tab.set_viewport_size({"width": 360, "height": 640})
    written(tmp_path, lesson_of("builtin"), records(*(f"Mine{number}" for number in range(40))))
    visit(tab, tmp_path, stop="Mine35").get_by_role("button", name="Contents").click()
    expect(tab.locator("#contents [aria-current=step]")).to_be_in_viewport(ratio=1)


def test_a_column_is_written_in_one_way_and_never_broken(tab, tmp_path):
    tab.set_viewport_size({"width": 320, "height": 640})
    lesson = lesson_of("x,y\n6250000,399900\n10000000,1e-1\n20000000,123456789.25\n")
    cells = visit(tab, written(tmp_path, lesson), stop="data").locator("td")
    assert cells.all_inner_texts()[::2] == ["6,250,000", "10,000,000", "20,000,000"]
    assert cells.all_inner_texts()[1::2] == ["399,900", "0.1", "123,456,789.25"]
    assert max(cell.bounding_box()["height"] for cell in cells.all()) < 40


def test_a_users_text_stays_text_and_the_notation_is_theirs(tab, tmp_path):
    header = '</script><script>alert(1)</script>,"a --> b #read(""x"")"'
    settings = 'title = "<b>{{ 1 }}</b> & @w"\nnotation = "theta"\nsymbols = { cost = "RSS" }'
    visit(
        tab,
        written(
            tmp_path,
            lesson_of(FAMILY["builtin"].replace("Water (litres),Growth (cm)", header), settings),
        ),
    )
    assert tab.title().partition(" · ")[2] == tab.inner_text("h1") == "<b>{{ 1 }}</b> & @w"
    expect(tab.locator("header")).to_contain_text("from </script><script>")
    heads = ["x: </script><script>alert(1)</script>", 'y: a --> b #read("x")']
    assert tab.locator("th").all_text_contents() == heads
    expect(tab.locator("#one-dot")).to_contain_text("θ₀ + θ₁x")
    expect(tab.locator("#data")).to_contain_text("hθ(x) ≈ 1.05 + 1.14x, at a cost of RSS ≈")


def test_the_logo_and_the_colours_reach_the_page(tab, tmp_path):
    course = Course(tmp_path).start(settings='logo = "crest.png"\ncolours = { line = "#FFAAAA" }')
    Image.new("RGB", (30, 20), "red").save(tmp_path / "crest.png")
    visit(tab, written(tmp_path, load_lesson(course.lesson)), stop="one-dot")
    expect(tab.locator("header img")).to_have_js_property("naturalWidth", 30)
    expect(tab.locator("#one-dot .line")).to_have_css("stroke", "rgb(255, 170, 170)")


def test_every_word_is_a_message(tab, riddle, tmp_path):
    lesson = lesson_of("years", f'words = "{made_up.FILE}"\ntitle = "T"')
    visit(tab, written(tmp_path, lesson, named(riddle, *PREPARING)), stop="bowl")
    words = tab.evaluate(
        """() => {
          document.querySelectorAll("script, style").forEach(each => each.remove());
          const told = /^(title|alt|label|placeholder|aria-(label|valuetext))$/;
          const all = [...document.querySelectorAll("*")].flatMap(each => [...each.attributes]);
          return [document.body.textContent, ...all.filter(({name}) => told.test(name))
            .map(({value}) => value)].join(" ").replace(/<[^>]*>/g, "");
        }"""
    )
    clip = riddle.clips["Riddle"]
    theirs = [beat[key] for beat in clip["beats"] for key in ("caption", "shows")]
    theirs += ["Riddle Blue Green Year Warming"]
    # A symbol such as SSE is in no language.
    theirs += [lesson.style.dialect().plain("@RSS")]
    assert made_up.english_in(words, theirs) == []


def test_a_framing_page_hears_of_progress_and_can_resume(tab, short, serve, tmp_path):
    (tmp_path / "index.html").write_text(
        f"""<script>
        const heard = [];
        onmessage = ({{data, source}}) => {{
          heard.push(data);
          const place = {{costbowl: "resume", stop: "Blank", seconds: 0.2, ended: ["Lights"]}};
          if (data.costbowl == "ready") source.postMessage(place, "*");
        }};
        </script><iframe src="{serve(short.site).url}" width="1150" height="750"></iframe>"""
    )
    tab.goto(serve(tmp_path).url)
    frame = tab.frames[1]
    rests_at(frame, 0.2)
    expect(frame.get_by_role("link", name="Lights watched")).to_be_visible()
    play_through(frame.locator("#Blank"))
    tab.wait_for_function(
        "heard.some(({costbowl, clip}) => costbowl == 'ended' && clip == 'Blank')"
    )
    heard = tab.evaluate("heard")
    assert heard[0] == {"costbowl": "ready", "clips": ["Lights", "Blank"]}
    assert {"costbowl": "position", "stop": "Blank", "seconds": 0.2} in heard


@pytest.mark.sweep
@pytest.mark.parametrize(("theme", "width"), [("dark", 1200), ("light", 360)])
def test_axe_finds_nothing(tab, riddle, tmp_path, theme, width):
    def faults():
        found = Axe().run(tab).response["violations"]
        return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found]

    tab.set_viewport_size({"width": width, "height": 800})
    written(tmp_path, lesson_of("years", f'theme = "{theme}"'), named(riddle, *PREPARING))
    for stop in ("OneDot", "review-1", "both-knobs", "bowl", "drag", "data", "embed"):
        visit(tab, tmp_path, stop=stop)
        tab.evaluate("document.querySelectorAll('details').forEach(each => { each.open = true; })")
        assert faults() == [], stop
    for page in ("OneDot.html", "try-bowl.html"):
        visit(tab, tmp_path, page)
        assert faults() == [], page
    visit(tab, riddle.site).get_by_role("button", name="Play").click()
    expect(tab.get_by_role("button", name="Just show me")).to_be_visible(timeout=15_000)
    tab.get_by_role("button", name="Pause").click()
    assert faults() == [], "at a question"
