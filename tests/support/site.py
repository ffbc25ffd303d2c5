"""A teacher's folder, with two quick clips: one that depends on every row, and one on x alone."""

import json
import re
import shutil

import av
import numpy as np
import pytest

from support.family import FAMILY
from support.processes import contents, costbowl_command, run


class Course:
    def __init__(self, folder):
        self.folder, self.site = folder, folder / "renders" / "site"
        self.data, self.lesson = folder / "data.csv", folder / "lesson.toml"

    def start(self, clips=("OneDot", "SpreadTable"), data=FAMILY["builtin"], settings=""):
        self.folder.mkdir(exist_ok=True)
        self.data.write_text(data, "utf-8")
        self.lesson.write_text(
            f'data = "data.csv"\nclips = {json.dumps(clips)}\n{settings}', "utf-8"
        )
        return self

    def command(self, *args):
        return costbowl_command("build", "--quality", "l", *args)

    def build(self, *args, status=0, **options):
        done = run(self.command(*args), self.folder, **options)
        assert done.returncode == status, done.stdout + done.stderr
        assert "Traceback" not in done.stdout + done.stderr
        return done

    def rendered(self, *args):
        """Builds, and names the clips that it rendered."""
        return sorted(re.findall(r"(?m)^rendered +(\w+)", self.build(*args).stdout))

    def edit(self, old, new):
        assert old in self.data.read_text("utf-8")
        self.data.write_text(self.data.read_text("utf-8").replace(old, new), "utf-8")

    @property
    def files(self):
        return contents(self.site)

    @property
    def clips(self):
        manifest = json.loads((self.site / "manifest.json").read_bytes())
        return {clip["name"]: clip for clip in manifest["clips"]}


@pytest.fixture(scope="session")
def first_build(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("first")).start()
    assert course.rendered() == ["OneDot", "SpreadTable"]
    return course


@pytest.fixture
def unbuilt(tmp_path):
    return Course(tmp_path / "Bob's café course").start()


@pytest.fixture
def course(first_build, unbuilt):
    """Built once, and then moved."""
    shutil.copytree(first_build.site, unbuilt.site)
    return unbuilt


_SHORT_CLIPS = """
from manim import Square

from costbowl.scenes.kit import Clip


class Lights(Clip, title="Lights", question="Ready?"):
    def construct(self):
        mean = float(self.facts.view.cost.mean_y)
        for colour, caption in (
            ("#FF0000", f"The mean is {mean:.2f}."),
            ("#00FF00", "Green."),
            ("#0000FF", "Blue."),
        ):
            with self.beat(caption, shows="A square."):
                self.add(Square(2, color=colour, fill_opacity=1))


class Blank(Clip, title='Blank & "bare"'):
    def construct(self):
        with self.beat("Nothing."):
            pass


class Riddle(Clip, title="Riddle"):
    def construct(self):
        with self.beat("Red.", shows="A red square."):
            self.add(Square(2, color="#FF0000", fill_opacity=1))
        self.ask("What comes next?", ["Blue", "Green"], "Green")
        with self.beat("It is green.", shows="It turns green."):
            self.add(Square(2, color="#00FF00", fill_opacity=1))
"""


def short_course(folder, clips=("Lights",), settings=""):
    """Clips of a few seconds. In each beat of Lights, a square in the middle has a new colour."""
    course = Course(folder).start([f"short.py:{clip}" for clip in clips], settings=settings)
    (folder / "short.py").write_text(_SHORT_CLIPS, "utf-8")
    return course


@pytest.fixture(scope="session")
def short(tmp_path_factory):
    """Built once, for tests that change nothing in it."""
    course = short_course(tmp_path_factory.mktemp("short") / "Bob's café", ("Lights", "Blank"))
    course.build()
    return course


@pytest.fixture(scope="session")
def riddle(tmp_path_factory):
    """A course whose first clip asks a question in its second beat. Built once."""
    course = short_course(tmp_path_factory.mktemp("riddle"), ("Riddle", "Blank"))
    course.build()
    return course


@pytest.fixture(scope="session")
def large(short, tmp_path_factory):
    """The short site, with a video of noise that is too long for a browser to read at one go."""
    site = shutil.copytree(short.site, tmp_path_factory.mktemp("large") / "site")
    noise = np.random.default_rng(0).integers(255, size=(1800, 54, 96, 3), dtype=np.uint8)
    with av.open(site / "Lights.mp4", "w", options={"movflags": "faststart"}) as movie:
        stream = movie.add_stream("libx264", 15, {"preset": "ultrafast", "qp": "1", "g": "15"})
        stream.width, stream.height = 96, 54
        for picture in (*map(av.VideoFrame.from_ndarray, noise), None):
            movie.mux(stream.encode(picture))
    assert (site / "Lights.mp4").stat().st_size > 10**7
    return site
