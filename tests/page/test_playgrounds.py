"""The playgrounds against core, and against sums made here."""

from fractions import Fraction

import numpy as np
import pytest
from playwright.sync_api import expect

from costbowl.core.framing import playgrounds as framing
from costbowl.core.lessons.catalogue import catalogue
from costbowl.core.lessons.lesson import load_lesson
from costbowl.core.maths.descending.convergence import steps_to_converge
from costbowl.core.maths.descending.modes import bowl_modes
from costbowl.core.maths.descending.run import EXACT_STEPS
from costbowl.core.maths.line import Line
from costbowl.publish.manifest import RecordedFigure

from support.browser import in_the_browser
from support.family import lesson_of, rows_of
from support.pages import picture_of, shown, visit, written
from support.screen import family, numbers

pytestmark = in_the_browser


def opened(tab, folder, name, data="builtin", settings=""):
    return visit(tab, written(folder, lesson_of(data, settings)), f"try-{name}.html")


def press(tab, name):
    tab.get_by_role("button", name=name).click()


def readings(tab, *names):
    return [tab.locator(f"[name=shown_{name}]").text_content() for name in names]


def half_mse(rows, line):
    return sum((line(x) - y) ** 2 for x, y in rows) / (2 * len(rows))


@family()
def test_sliders_are_true_in_the_files_units(tab, tmp_path, data):
    lesson, rows = lesson_of(data), rows_of(data)
    board = visit(tab, written(tmp_path, lesson), stop="both-knobs").locator("#both-knobs")
    setup = framing.through_all_dots(lesson)
    if framing.through_two_dots(lesson):
        board.get_by_label("All the dots").check()
    drawn = board.locator("path.line").get_attribute("d")
    board.locator("[name=w]").fill("7")
    board.locator("[name=height]").press("End")
    line = Line.through((setup.anchor, setup.heights[-1]), setup.slopes[7])
    assert board.locator("path.line").get_attribute("d") != drawn
    for name, exact in (("w", line.w), ("cost", half_mse(rows, line))):
        assert shown(board, name).is_true_of(exact, among=10**99), name
    assert shown(board, "b" if setup.anchor else "height").is_true_of(line.b, among=10**99)
    assert board.locator("svg text").first.text_content() == setup.view.x_scale.labels[0]
    assert "u" not in board.locator("var").all_text_contents()
    for stop, least in (("one-dot", 0), ("column", framing.about_a_column(lesson).view.cost.least)):
        board = visit(tab, tmp_path, stop=stop).locator(f"#{stop}")
        board.locator("[name=w]").press("Home")
        assert shown(board, "cost").is_true_of(least, among=10**99)


def test_the_keys_reach_the_two_dots_answer(tab, tmp_path):
    opened(tab, tmp_path, "both-knobs")
    for name, answer, key in (("w", "0.2", "ArrowRight"), ("height", "2.05", "ArrowLeft")):
        for _ in range(60):
            if shown(tab, name).value != Fraction(answer):
                tab.locator(f"[name={name}]").press(key)
    assert readings(tab, "cost") == ["= 0.000"]


def test_a_cost_that_is_only_near_zero_says_so(tab, tmp_path):
    opened(tab, tmp_path, "both-knobs", "float_noise").get_by_label("All the dots").check()
    press(tab, "Jump to the best fit")
    assert (shown(tab, "cost").relation, shown(tab, "cost").value) == ("≈", 0)


@pytest.mark.parametrize("size", [(640, 400), (360, 640)], ids=str)
@pytest.mark.sweep
def test_the_plot_stays_in_sight_of_every_slider(tab, tmp_path, size):
    tab.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    written(tmp_path, lesson_of("years"))
    for stop in ("both-knobs", "bowl"):
        board = visit(tab, tmp_path, stop=stop).locator(f"#{stop}")
        sliders = board.get_by_role("slider").all()
        for slider in (*sliders, *reversed(sliders)):
            slider.evaluate("slider => slider.scrollIntoView({block: 'nearest'})")
            expect(board.locator(".figures")).to_be_in_viewport(ratio=0.9)
            slider.click(trial=True)
        assert board.locator("svg text").first.bounding_box()["height"] >= 13


@pytest.mark.parametrize(
    ("settings", "after"),
    [("", "0.65 0.31"), ('cost = "mse"', "1.30 0.63")],
)
def test_a_step_is_the_one_worked_by_hand(tab, tmp_path, settings, after):
    opened(tab, tmp_path, "bowl", settings=f"start = {{ w = 0, b = 0 }}\nrate = 0.1\n{settings}")
    press(tab, "One step")
    w, b = map(Fraction, after.split())
    assert [shown(tab, name).value for name in ("step", "w", "b")] == [1, w, b]
    rows, weight = rows_of("builtin"), 2 if settings else 1
    step = Line(*(weight * sum(x**power * y for x, y in rows) / 70 for power in (1, 0)))
    assert shown(tab, "cost").is_true_of(weight * half_mse(rows, step))


def test_the_page_takes_as_many_exact_steps_as_the_clips(tab, tmp_path):
    """At this rate every step lands on whole numbers, so only floats can make it "≈"."""
    settings = "start = { w = 3, b = 3 }\nrate = 2\nrescale = false"
    (tmp_path / "data.csv").write_text("x,y\n-1,-1\n1,1\n")
    (tmp_path / "lesson.toml").write_text(f"data = 'data.csv'\n{settings}")
    visit(tab, written(tmp_path, load_lesson(tmp_path / "lesson.toml")), "try-bowl.html")
    relations = []
    for _ in range(EXACT_STEPS + 1):
        press(tab, "One step")
        relations.append(shown(tab, "w").relation)
    assert relations == ["="] * EXACT_STEPS + ["≈"]


def run_quickly(tab):
    """Every frame takes a tenth of a second by the page's clock, and no time by ours."""
    tab.evaluate(
        """() => {
          let now = performance.now();
          window.requestAnimationFrame = (paint) => setTimeout(() => paint(now += 100));
          window.cancelAnimationFrame = clearTimeout;
        }"""
    )
    press(tab, "Run")


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ("builtin", ""),
        ("years", 'cost = "sse"'),
        ("equal_x", ""),
        *(
            pytest.param(*case, marks=pytest.mark.sweep)
            for case in (("heights", "rescale = false"), ("prices", ""))
        ),
    ],
)
def test_clips_page_and_manifest_share_their_figures(tab, tmp_path, data, settings):
    lesson = lesson_of(data, settings)
    facts = {name: catalogue()[name].facts(lesson) for name in ("BestLine", "BowlDescent")}
    best, descent = (
        {name: RecordedFigure.of(value).value for name, value in each.figures.items()}
        for each in facts.values()
    )
    visit(tab, written(tmp_path, lesson), stop="drag")
    header = numbers(tab.text_content("#data .best").replace("\u00a0", " ").replace("− ", "−"))
    for name, in_header in zip(reversed(best), reversed(header), strict=False):
        assert in_header.is_near(best[name]), name
        assert shown(tab.locator("#drag"), name).is_near(best[name]), name
        assert descent[name] == pytest.approx(best[name], rel=1e-3), name

    run, view = facts["BowlDescent"].run, facts["BowlDescent"].view
    visit(tab, tmp_path, "try-bowl.html")
    start = view.units.original_line(run[0])
    assert shown(tab, "rate").value == run.rate
    assert shown(tab, "w").is_true_of(start.w, among=10**9)
    assert shown(tab, "b").is_true_of(start.b, among=10**9)
    if view.units.changed:
        definition = lesson.style.dialect("u").plain(view.unit_definition)
        expect(tab.locator("form")).to_contain_text(definition)
    run_quickly(tab)
    expect(tab.get_by_text("Converged")).to_be_visible(timeout=60_000)
    assert shown(tab, "converged").value == shown(tab, "step").value == descent["converged_at"]


def test_the_last_rate_below_the_limit_converges_and_the_next_diverges(tab, tmp_path):
    opened(tab, tmp_path, "bowl")
    setup = framing.descent_playground(lesson_of("builtin"))
    notch = setup.rates.index(Fraction("0.4"))
    tab.get_by_label("Learning rate").fill(str(notch))
    run_quickly(tab)
    expect(tab.get_by_text("Converged")).to_be_visible(timeout=60_000)
    modes = bowl_modes(setup.view.cost, setup.start)
    assert shown(tab, "step").value == steps_to_converge(modes, Fraction("0.4"))
    tab.get_by_label("Learning rate").press("ArrowRight")
    first = shown(tab, "cost").value
    press(tab, "Run")
    expect(tab.locator("[data-state=diverges]")).to_contain_text("α ≈ 0.411")
    expect(tab.locator("[data-state=diverges]")).to_be_visible()
    expect(tab.locator("[name=run]")).to_have_text("Run")
    assert shown(tab, "cost").value > first


@pytest.mark.parametrize("settings", ["", "start = { w = 0, b = 0 }\nrate = 1e90"])
@pytest.mark.sweep
def test_a_wild_start_or_rate_leaves_the_bowl_working(tab, tmp_path, settings):
    opened(tab, tmp_path, "bowl", "overflow", settings)
    press(tab, "One step")
    assert shown(tab, "step").value == 1
    assert tab.locator("[data-state=diverges]").is_visible() == bool(settings)


def marble_in(bowl):
    pixels = np.asarray(picture_of(bowl)).astype(int)
    down, across = np.nonzero(np.abs(pixels - (0xFF, 0x8A, 0x3D)).max(axis=2) < 8)
    return np.median(across), np.median(down)


def test_a_click_drops_the_marble_there_and_a_drag_or_a_key_only_turns_the_bowl(tab, tmp_path):
    bowl = opened(tab, tmp_path, "bowl").get_by_role("img", name="cost surface")
    across, down = marble_in(bowl)
    before = readings(tab, "w", "b", "cost")
    bowl.click(position={"x": across + 50, "y": down + 30})
    dropped = readings(tab, "w", "b", "cost")
    assert dropped != before
    assert marble_in(bowl) == pytest.approx((across + 50, down + 30), abs=10)
    for turn in (
        lambda: bowl.drag_to(bowl, source_position={"x": 20, "y": 20}, steps=3),
        lambda: bowl.press("ArrowLeft"),
    ):
        place = marble_in(bowl)
        turn()
        assert marble_in(bowl) != place
        assert readings(tab, "w", "b", "cost") == dropped


def fits(tab, rows):
    xs, ys = np.array(rows, float).T
    expected = dict(zip(("w", "b"), np.polyfit(xs, ys, 1), strict=True))
    expected["r_squared"] = np.corrcoef(xs, ys)[0, 1] ** 2
    expected["cost"] = np.var(ys) * (1 - expected["r_squared"]) / 2
    return all(shown(tab, name).is_near(value, among=1) for name, value in expected.items())


def test_a_dot_moves_by_mouse_and_key_and_the_fit_and_the_bowl_follow(tab, tmp_path):
    rows = list(rows_of("builtin"))
    bowl = opened(tab, tmp_path, "drag").locator(".bowl")
    before, first = picture_of(bowl), readings(tab, "w", "b", "r_squared")
    dot = tab.locator(".dots circle").first.bounding_box()
    tab.mouse.move(dot["x"] + 5, dot["y"] + 5)
    tab.mouse.down()
    tab.mouse.move(dot["x"] + 40, dot["y"] - 90, steps=3)
    tab.mouse.up()
    tab.locator("[name=y]").press("ArrowUp")
    rows[0] = shown(tab, "x").value, shown(tab, "y").value
    assert rows[0][0] > 0.5
    assert rows[0][1] > 3
    assert fits(tab, rows)
    assert picture_of(bowl) != before
    press(tab, "Put the dots back")
    assert readings(tab, "w", "b", "r_squared") == first


def test_dots_moved_into_one_column_tie(tab, tmp_path):
    opened(tab, tmp_path, "drag", "two_rows")
    for dot in "01":
        tab.locator("[name=dot]").fill(dot)
        tab.locator("[name=x]").press("End")
    expect(tab.get_by_text("many lines tie")).to_be_visible()
    assert readings(tab, "w", "r_squared") == ["—", "—"]


@pytest.mark.sweep
def test_a_finger_drags_a_dot_and_turns_the_bowl(browser, tmp_path):
    phone = browser.new_page(viewport={"width": 360, "height": 500}, has_touch=True, is_mobile=True)
    screen = opened(phone, tmp_path, "drag").context.new_cdp_session(phone)

    def swipe(target, right, down):
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, share in (("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None)):
            points = [] if share is None else [{"x": x + right * share, "y": y + down * share}]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    swipe(phone.locator(".dots circle").first, 0, -40)
    assert shown(phone, "y").value > 4
    assert phone.evaluate("scrollY") == 0
    before = picture_of(phone.locator(".bowl"))
    swipe(phone.locator(".bowl"), 80, 0)
    assert picture_of(phone.locator(".bowl")) != before
    phone.close()


def test_a_run_that_dips_and_then_grows_never_says_converged(tab, tmp_path):
    """The bowl's curvatures are 1 and 2/3. The start is almost on the gentler axis."""
    settings = "start = { w = 101, b = 0.001 }\nrate = 2.25\nrescale = false"
    opened(tab, tmp_path, "bowl", "x,y\n-1,-1\n0,0\n1,1\n", settings)
    costs = [shown(tab, "cost").value]
    for _ in range(18):
        tab.locator("[name=one_step]").dispatch_event("click")
        costs.append(shown(tab, "cost").value)
        state = tab.locator("[data-state]:visible").get_attribute("data-state")
        assert state == ("diverges" if costs[-1] > costs[-2] else "ready")
    assert min(costs) < costs[0] / 10_000
    assert state == "diverges"


def test_above_the_limit_a_start_on_the_gentler_axis_does_converge(tab, tmp_path):
    settings = "start = { w = 101, b = 0 }\nrate = 2.25\nrescale = false"
    opened(tab, tmp_path, "bowl", "x,y\n-1,-1\n0,0\n1,1\n", settings)
    run_quickly(tab)
    expect(tab.get_by_text("Converged")).to_be_visible()
    # Each step leaves a quarter of J, and 4⁷ is the first power above 10,000.
    assert shown(tab, "converged").value == 7


def test_a_small_cost_keeps_its_digits_beside_a_large_one(tab, tmp_path):
    lesson = lesson_of("prices")
    setup = framing.through_two_dots(lesson)
    opened(tab, tmp_path, "both-knobs", "prices")
    dots = list(setup.view.points)
    cost, w, height = min(
        (cost, w, height)
        for w, slope in enumerate(setup.slopes)
        for height, at in enumerate(setup.heights)
        if (cost := half_mse(dots, Line.through((setup.anchor, at), slope))) > 1000
    )
    assert setup.view.digits.cost.round(cost) != pytest.approx(cost, rel=0.1), "too coarse"
    tab.locator("[name=w]").fill(str(w))
    tab.locator("[name=height]").fill(str(height))
    assert shown(tab, "cost").value == pytest.approx(cost, rel=0.005)


@pytest.mark.parametrize("data", ["builtin", "years", "prices", "equal_x"])
def test_the_best_fit_is_not_at_the_middle_of_the_sliders(tab, tmp_path, data):
    opened(tab, tmp_path, "both-knobs", data)
    if data != "equal_x":
        tab.get_by_label("All the dots").check()
    tab.locator("[name=best]").click()
    for slider in tab.get_by_role("slider").all():
        assert 0.1 < abs(slider.evaluate("slider => slider.value / slider.max") - 0.5) < 0.3


def test_a_dot_that_leaves_a_column_by_a_hair_leaves_the_surface_its_size(tab, tmp_path):
    def painted():
        return tab.locator(".bowl canvas").first.evaluate(
            """async (canvas) => {
              await new Promise(requestAnimationFrame);
              const { width, height } = canvas;
              const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
              return data.filter((value, at) => at % 4 == 3 && value).length;
            }"""
        )

    opened(tab, tmp_path, "drag", "equal_x")
    trough = painted()
    assert trough > 10_000
    for presses in (1, 3, 10, 30):
        for _ in range(presses):
            tab.locator("[name=x]").press("ArrowRight")
        assert painted() > trough / 5, presses


@pytest.mark.parametrize("size", [(360, 640), (640, 400)], ids=str)
def test_the_verdict_is_in_sight_of_every_control(tab, tmp_path, size):
    tab.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    written(tmp_path, lesson_of("years"))
    for stop in ("both-knobs", "bowl", "drag"):
        board = visit(tab, tmp_path, stop=stop).locator(f"#{stop}")
        expect(board).to_be_visible()
        hidden = board.evaluate(
            """board => {
              const isSeen = (element) => {
                const { x, y, width, height } = element.getBoundingClientRect();
                return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
              };
              const controls = [...board.querySelectorAll("[type=range], button")];
              const verdicts = board.querySelectorAll(".total output, [data-state]:not([hidden])");
              return [...controls, ...controls.toReversed()].filter((control) => {
                control.scrollIntoView({ block: "nearest" });
                return ![control, ...verdicts].every(isSeen);
              }).map(({ name }) => name);
            }"""
        )
        assert hidden == [], stop


@pytest.mark.parametrize("digits", [2, 5])
def test_the_figures_have_the_lessons_digits(tab, tmp_path, digits):
    opened(tab, tmp_path, "drag", settings=f"digits = {digits}")
    xs, ys = np.array(rows_of("builtin"), float).T
    r_squared = np.corrcoef(xs, ys)[0, 1] ** 2
    figures = r_squared, np.var(ys) * (1 - r_squared) / 2
    expected = [f"≈ {figure:#.{digits}g}" for figure in figures]
    assert readings(tab, "r_squared", "cost") == expected
