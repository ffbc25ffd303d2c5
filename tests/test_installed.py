"""The package as it is outside the checkout."""

import re
import shutil
import sys
import sysconfig

import pytest

from support.family import FAMILY
from support.processes import ROOT, THUMBNAIL, frames_of, succeed


@pytest.mark.sweep
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_build_and_the_manuals_subclass_work_in_any_folder(tmp_path, origin):
    source, environment, work = (tmp_path / name for name in ("source", "environment", "work"))
    junk = shutil.ignore_patterns(".*", "renders", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, source, ignore=junk)
    shutil.rmtree(source / "build", ignore_errors=True)
    shutil.copy(ROOT / ".gitignore", source)
    succeed([sys.executable, "-m", "venv", environment], tmp_path)
    python = environment / "bin" / "python"
    if origin == "wheel":
        succeed([python, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, source], tmp_path)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for args in (["init"], ["add", "."], ["commit", "-m", "All"]):
            succeed([*git, *args], source)
        package = f"git+{source.as_uri()}"
    succeed([python, "-m", "pip", "install", "--no-deps", package], tmp_path)
    shutil.rmtree(source)
    # The libraries are lent by path, which leaves out the checkout's editable install.
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    assert not {"core", "scenes", "publish"} & {path.name for path in packages.iterdir()}

    work.mkdir()
    where = succeed([python, "-c", "import costbowl.core as core; print(core.__file__)"], work)
    assert where.stdout.startswith(str(environment))
    (work / "my.csv").write_text(FAMILY["years"])
    succeed(
        [environment / "bin" / "costbowl", "build", "my.csv", "--only", "OneDot", "--quality", "l"],
        work,
    )
    assert "OneDot.mp4" in (work / "renders" / "site" / "index.html").read_text("utf-8")

    (work / "script.py").write_text(
        'import costbowl\nprint(costbowl.Lesson({"x": [1], "y": [3]}).clip("OneDot", "l").path)'
    )
    assert frames_of(succeed([python, "script.py"], work).stdout.strip())

    if origin == "wheel":
        for kind, name in (("slides", "s.pptx"), ("handout", "h.pdf"), ("scorm", "z.zip")):
            options = ["my.csv", "--only", "OneDot", "--quality", "l", "-o", name]
            succeed([environment / "bin" / "costbowl", "export", kind, *options], work)
            assert (work / name).stat().st_size > 50_000

    manual = (ROOT / "docs" / "writing-a-clip.md").read_text("utf-8")
    (work / "my_clips.py").write_text(re.search(r"(?s)```python\n(.*?)```", manual)[1], "utf-8")
    render = [python, "-m", "manim", "render", "--silent", *THUMBNAIL, "my_clips.py"]
    succeed(render, work, {"COSTBOWL_LESSON": "my.csv"})
    assert len(frames_of(next(work.rglob("BowlWithHomework.mp4")))) > 250
