"""Writes gallery.md and the pictures in the docs: `make gallery`.

Name `gallery`, `preview` or `walk-through` as arguments to write only those.
"""

import shutil
import sys
from io import BytesIO
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import av
from manim import tempconfig
from PIL import Image
from playwright.sync_api import sync_playwright
from walk_through import follow

from costbowl.core.lessons.catalogue import PARTS, catalogue
from costbowl.core.lessons.entry import Entry
from costbowl.core.lessons.language import LANGUAGES
from costbowl.core.lessons.lesson import BUILTIN, Lesson, load_lesson
from costbowl.core.text.markup import Dialect
from costbowl.scenes.base.clip import scene_class
from costbowl.scenes.base.rehearsal import rehearse
from costbowl.scenes.base.storyboard import contact_sheet

DOCS = Path(__file__).parent
PICTURES = DOCS / "pictures"
PREVIEW_RATE, MOST_PREVIEW_BYTES = 8, 2_000_000
PREVIEW_IDEAS, PREVIEW_BEATS = {"bowl", "descent"}, ("settling", "best")
plain = Dialect().plain
INTRODUCTION = """# Gallery

<!-- `make gallery` writes this page. -->

Here is how each clip ends, on the built-in data. To choose a clip, write its name in a lesson
file's `clips`, or after `costbowl build --only`.

The commands are for those who use Manim. Run them in costbowl's folder, after `make setup` and
`. .venv/bin/activate`. Put `COSTBOWL_LESSON=my.csv` before one to use your data.
"""

FIVE_LANGUAGES = """## In five languages

![One frame in English, Spanish, French, German and Chinese](pictures/languages.webp)

One key of the lesson file sets the [language](languages.md).
"""


def write_poster(entry: Entry, lesson: Lesson) -> None:
    closing = rehearse(scene_class(entry), entry.facts(lesson), lesson.style).beat_ends[-1]
    poster = Image.fromarray(closing.pixels(1280)).convert("RGB")
    poster.save(PICTURES / f"{entry.name}.webp", quality=88)


def section(entry: Entry) -> str:
    return (
        f"### {entry.number}. {plain(entry.title)}\n\n"
        f"![The closing frame of {entry.name}](pictures/{entry.name}.webp)\n\n"
        f"`{entry.name}`: {plain(entry.teaches)}\n\n"
        f"```sh\nmanim render scenes/{entry.module}.py {entry.name}\n```\n"
    )


def write_preview() -> None:
    """The README's moving picture: BowlDescent's two main ideas, its descent and its result."""
    entry, lesson = catalogue()["BowlDescent"], load_lesson(BUILTIN / "examples.toml")
    with TemporaryDirectory() as folder:
        size = {"pixel_width": 640, "pixel_height": 360, "frame_rate": PREVIEW_RATE}
        with tempconfig({**size, "media_dir": folder, "verbosity": "ERROR"}):
            clip = scene_class(entry)(given=(entry.facts(lesson), lesson.style))
            clip.render_or_raise()
        (movie,) = Path(folder).rglob("*.mp4")
        frames = frames_of(movie)
    shown = [cue for cue in clip.cues if PREVIEW_IDEAS & {*cue.teaches} or cue.id in PREVIEW_BEATS]
    first, *rest = (frame for cue in shown for frame in frames[cue.frame : cue.hold + 1])
    for quality in (55, 40, 25):
        options = {"duration": 1000 // PREVIEW_RATE, "loop": 0, "quality": quality, "method": 4}
        first.save(preview := BytesIO(), "webp", save_all=True, append_images=rest, **options)
        if len(preview.getvalue()) < MOST_PREVIEW_BYTES:
            (PICTURES / "preview.webp").write_bytes(preview.getvalue())
            return
    sys.exit(f"The preview would be over {MOST_PREVIEW_BYTES:,} bytes. Shorten PREVIEW_BEATS.")


def frames_of(movie: Path) -> list[Image.Image]:
    with av.open(movie) as file:
        return [frame.to_image() for frame in file.decode(video=0)]


def write_languages() -> None:
    """One frame in each language, side by side."""
    entry, shots = catalogue()["BowlDescent"], []
    for language in LANGUAGES:
        font = "WenQuanYi Micro Hei" if language == "zh" else None
        lesson = load_lesson(BUILTIN / "examples.toml", language=language, font=font)
        shots.append(rehearse(scene_class(entry), entry.facts(lesson), lesson.style).beat_ends[-1])
    contact_sheet(shots, 2, 800).convert("RGB").save(PICTURES / "languages.webp", quality=88)


def write_walk_through() -> None:
    """Follows the walk-through, and pictures its storyboard, course page and playground."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        follow(Path(folder))
        site = Path(folder, "renders", "site")
        pictures = {"storyboard": (site / "SquaredErrors.storyboard.png").read_bytes()}
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(
            executable_path=chromium, channel=None if chromium else "chrome"
        )
        for name, page in (("page", "index.html"), ("playground", "try-bowl.html")):
            tab = browser.new_page(viewport={"width": 1280, "height": 720})
            tab.goto((site / page).as_uri(), wait_until="networkidle")
            pictures[name] = tab.screenshot()
    for name, png in pictures.items():
        picture = Image.open(BytesIO(png)).convert("RGB")
        picture.thumbnail((1600, 1600))
        picture.save(PICTURES / f"walk-through-{name}.webp", quality=80)


def write_gallery() -> None:
    """gallery.md, with the closing frame of each clip."""
    lesson, blocks = load_lesson(BUILTIN / "examples.toml"), [INTRODUCTION]
    for part, entries in groupby(catalogue().values(), lambda entry: entry.part):
        blocks.append(f"## Part {part}: {plain(PARTS[part])}\n")
        for entry in entries:
            write_poster(entry, lesson)
            blocks.append(section(entry))
    write_languages()
    blocks.append(FIVE_LANGUAGES)
    (DOCS / "gallery.md").write_text("\n".join(blocks), encoding="utf-8")


WRITERS = {"gallery": write_gallery, "preview": write_preview, "walk-through": write_walk_through}

if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for name in sys.argv[1:] or WRITERS:
        WRITERS[name]()
