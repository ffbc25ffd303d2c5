"""A clip's fingerprint covers costbowl, the libraries, and the messages that the clip says."""

import re
import shutil
import sys
from dataclasses import replace

import pytest
import typst

from costbowl.core.lessons.settings import Settings
from costbowl.core.lessons.style import style_of
from costbowl.publish.build import hashing, libraries
from costbowl.publish.build.plan import make_plan
from costbowl.publish.manifest import read_manifest
from costbowl.scenes.engine.lettering.glyphs import GlyphCompiler

from support.family import lesson_of
from support.processes import ROOT

PARTS = ("core", "scenes", "publish")
# These read files, check settings or fetch voices. What they give is hashed itself.
DRAW_NOTHING = {"huggingface_hub", "platformdirs", "pydantic", "tomli_w"}


def one_dot(settings=""):
    lesson = lesson_of("builtin", f'clips = ["OneDot"]\n{settings}')
    return make_plan(lesson, None, "l").jobs["OneDot"]


def test_the_packages_hash_follows_every_file_but_not_its_place(tmp_path, monkeypatch):
    fresh, here = hashing.package_digest.__wrapped__, hashing.package_digest()
    copies = [shutil.copytree(ROOT / part, tmp_path / part) for part in PARTS]
    monkeypatch.setattr(hashing, "PACKAGE_FOLDERS", copies)
    (tmp_path / "core/__pycache__").mkdir(exist_ok=True)
    for litter in ("core/__pycache__/new.pyc", "scenes/.DS_Store"):
        (tmp_path / litter).write_text("litter")
    seen = [fresh()]
    assert seen == [here]
    for name in ("scenes/kit.py", "core/builtin/data.csv", "publish/build/new.svg"):
        with (tmp_path / name).open("a") as file:
            file.write("\n")
        assert fresh() not in seen
        seen.append(fresh())


def test_other_code_makes_every_clip_stale(course, tmp_path):
    for part in PARTS:
        shutil.copytree(ROOT / part, tmp_path / "copy/costbowl" / part)
    elsewhere = {"PYTHONPATH": str(tmp_path / "copy")}
    course.build(env=elsewhere)
    with (tmp_path / "copy/costbowl/scenes/kit.py").open("a") as file:
        file.write("# Edited.\n")
    said = course.build("--check", status=1, env=elsewhere).stdout
    assert re.findall(r"(?m)^(\w+): ", said) == ["OneDot", "SpreadTable"]


def test_every_library_that_the_drawing_code_imports_is_listed():
    folders = [ROOT / "scenes", *(ROOT / "core").glob("[!r]*")]
    source = "".join(file.read_text("utf-8") for top in folders for file in top.rglob("*.py"))
    found = re.findall(r"(?m)^ *(?:from (\w+)\S* import |import (\w+)\S*(?: as \w+)?$)", source)
    imported = set(map("".join, found)) - {"costbowl", *sys.stdlib_module_names, *DRAW_NOTHING}
    assert {"svgelements", "scipy"} <= imported <= {*libraries.DRAWING, *libraries.SPEECH}
    assert "missing" not in libraries.versions(narrated=True)


@pytest.mark.parametrize("library", ["svgelements", "scipy", "manim"])
def test_another_version_of_a_library_changes_the_fingerprint(library, monkeypatch):
    before, installed = one_dot().fingerprint, libraries.version_of
    monkeypatch.setattr(
        libraries, "version_of", lambda name: "0" if name == library else installed(name)
    )
    assert one_dot().fingerprint != before


@pytest.mark.parametrize(
    ("key", "is_said"),
    [
        ("OneDot.title", True),
        ("transcript.shows", True),
        ("SpreadTable.title", False),
        ("wording.sse", False),
        ("speech.plus", False),
        ("supplied.title", False),
    ],
)
def test_a_rewording_reaches_a_clip_only_if_the_clip_said_it(first_build, key, is_said):
    record, job = read_manifest(first_build.site).clips[0], one_dot()
    job = job.using(record.dependencies)
    book = replace(job.style.phrasebook, texts={key: {"other": "Otherwise"}}, own=(key,))
    reworded = replace(job, style=replace(job.style, phrasebook=book))
    assert (reworded.fingerprint != job.fingerprint) == is_said


def test_only_the_named_font_file_is_drawn_with_whatever_lies_beside_it(tmp_path):
    faces = typst.Fonts(include_embedded_fonts=False).fonts()
    regular, bold = (
        next(face.path for face in faces if str(face.path).endswith(name))
        for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
    )

    def width(folder, **files):
        (tmp_path / folder).mkdir()
        for name, font in files.items():
            shutil.copy(font, tmp_path / folder / f"{name}.ttf")
        style = style_of(Settings(font="named.ttf"), tmp_path / folder)
        return GlyphCompiler(style.font).compile_with_lesson_font("Marks")[1]

    alone = width("alone", named=bold)
    assert width("beside", named=bold, other=regular) == alone > width("regular", named=regular)


def test_a_clip_is_proofread_for_shared_words_but_not_for_another_clips():
    job, own = one_dot(), ("OneDot.title", "SpreadTable.title", "wording.step")
    style = replace(job.style, phrasebook=replace(job.style.phrasebook, own=own))
    assert replace(job, style=style).reworded == {"OneDot.title", "wording.step"}
