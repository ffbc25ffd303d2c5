"""Writes gallery.md and the pictures in the docs, from the built-in lesson: `make gallery`."""

from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import av
from manim import tempconfig
from PIL import Image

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
PREVIEW_RATE = 8
ROLLING_BEATS = slice(4, 9)
plain = Dialect().plain
INTRODUCTION = """# Gallery

The closing frame of each clip, on the built-in lesson. Run the commands in the checkout, after
`make setup` and `. .venv/bin/activate`. Put `COSTBOWL_LESSON=my.csv` before one to use your data.
`make gallery` writes this page.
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
        f"{plain(entry.teaches)}\n\n"
        f"```sh\nmanim render scenes/{entry.module}.py {entry.name}\n```\n"
    )


def write_preview(lesson: Lesson) -> None:
    """The descent, from the cut to where the marble rests."""
    entry = catalogue()["BowlDescent"]
    with TemporaryDirectory() as folder:
        size = {"pixel_width": 640, "pixel_height": 360, "frame_rate": PREVIEW_RATE}
        with tempconfig({**size, "save_sections": True, "media_dir": folder, "verbosity": "ERROR"}):
            scene_class(entry)(given=(entry.facts(lesson), lesson.style)).render_or_raise()
        beats = sorted(Path(folder).rglob("sections/*.mp4"))
        first, *rest = (frame for beat in beats[ROLLING_BEATS] for frame in frames_of(beat))
    options = {"duration": 1000 // PREVIEW_RATE, "loop": 0, "quality": 55, "method": 4}
    first.save(PICTURES / "preview.webp", save_all=True, append_images=rest, **options)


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


def main() -> None:
    lesson, blocks = load_lesson(BUILTIN / "examples.toml"), [INTRODUCTION]
    PICTURES.mkdir(exist_ok=True)
    for part, entries in groupby(catalogue().values(), lambda entry: entry.part):
        blocks.append(f"## Part {part}: {plain(PARTS[part])}\n")
        for entry in entries:
            write_poster(entry, lesson)
            blocks.append(section(entry))
    write_languages()
    blocks.append(FIVE_LANGUAGES)
    (DOCS / "gallery.md").write_text("\n".join(blocks), encoding="utf-8")
    write_preview(lesson)


if __name__ == "__main__":
    main()
