"""The set-up's choice of route, among stand-ins for a machine's programs, and its pins."""

import re
import shutil
import sys
import tomllib
from importlib import metadata

import numpy as np
import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from support.processes import ROOT, run

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
ALL_PINS = [
    Requirement(text)
    for line in (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    if (text := line.partition("#")[0].strip())
]
PINS = {pin.name.lower(): pin for pin in ALL_PINS}
CONDA = 'mkdir -p .conda/bin && cp "$(command -v python3)" .conda/bin/python'


class Machine:
    """An ordinary user's, with apt and without Cairo. Its programs only note that they were run."""

    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "bin"
        self.bin.mkdir()
        for name in ("make-venv.sh", "system-packages.sh", "conda-packages.txt"):
            shutil.copy(ROOT / name, folder)
        for name in ("sh", "env", "cmp", "cp", "rm", "mkdir", "grep"):
            (self.bin / name).symlink_to(shutil.which(name))
        self.add("id", "echo 1000")
        self.add("apt-get")
        self.add_python(3, 12)

    def add(self, name, script=""):
        (self.bin / name).write_text(f'#!/bin/sh\necho "$0 $*" >> log\n{script}\n')
        (self.bin / name).chmod(0o755)

    def add_python(self, *version):
        disguised = f'{sys.executable} -Sc "import sys; sys.version_info = {version}; $2"'
        self.add("python3", f'[ "$1" != -c ] || {disguised}')

    def set_up(self, script=("make-venv.sh",), **env):
        (self.folder / "log").write_text("")
        unset = dict.fromkeys(("MAMBA_EXE", "CONDA_EXE", "NO_ROOT", "PYTHON"), "")
        done = run([self.bin / "sh", *script], self.folder, {**unset, "PATH": str(self.bin), **env})
        self.log = (self.folder / "log").read_text().replace(f"{self.bin}/", "")
        return done


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_with_sudo_the_systems_packages_are_used_and_the_other_route_is_named(machine):
    machine.add("sudo", '"$@"')
    machine.add("micromamba", CONDA)
    assert "make NO_ROOT=1" in machine.set_up().stdout
    assert re.search(r"(?ms)^apt-get install.*libpango.*^python3 -m venv", machine.log)
    assert "micromamba" not in machine.log


@pytest.mark.parametrize("conda", ["micromamba", "mamba", "conda"])
@pytest.mark.parametrize("sudo", ["missing", "refused", "not wanted"])
def test_without_root_conda_forge_is_used_once_and_kept_to(machine, sudo, conda):
    machine.add(conda, CONDA)
    if sudo != "missing":
        machine.add("sudo", "exit 1")
    assert machine.set_up(NO_ROOT="1" if sudo == "not wanted" else "").returncode == 0
    assert re.search(
        f"(?m)^{conda} create .*--override-channels --channel conda-forge", machine.log
    )
    assert "apt-get" not in machine.log
    assert ("sudo true" in machine.log) == (sudo == "refused")
    assert machine.set_up().returncode == 0
    assert ".conda/bin/python -m venv --system-site-packages" in machine.log
    assert not re.search("(?m)^sudo| create ", machine.log)


def test_with_neither_root_nor_conda_the_way_on_is_named(machine):
    done = machine.set_up()
    assert done.returncode == 1
    assert "install micromamba or Miniforge" in done.stderr
    assert "-m venv" not in machine.log


@pytest.mark.parametrize(("minor", "is_replaced"), [(12, False), (13, True)])
def test_only_a_venv_of_another_python_is_replaced(machine, minor, is_replaced):
    machine.add("sudo", '"$@"')
    (machine.folder / ".venv" / "bin").mkdir(parents=True)
    shutil.copy(machine.bin / "python3", machine.folder / ".venv" / "bin" / "python")
    machine.add_python(3, minor)
    assert machine.set_up().returncode == 0
    assert ("--clear" in machine.log) == is_replaced


@pytest.mark.parametrize("minor", range(10, 16))
def test_the_set_up_the_package_and_the_readme_agree_on_pythons(machine, minor):
    machine.add("sudo", '"$@"')
    machine.add_python(3, minor, 0)
    readme = (ROOT / "README.md").read_text("utf-8")
    first, last = map(int, re.search(r"Python 3\.(\d+) to 3\.(\d+)", readme).groups())
    is_promised = first <= minor <= last
    assert (f"3.{minor}" in SpecifierSet(PROJECT["requires-python"])) == is_promised
    done = machine.set_up()
    assert (done.returncode == 0) == is_promised
    assert (f"needs Python 3.{first} to 3.{last}" in done.stderr) != is_promised


MANAGERS = ("apt-get", "dnf", "brew")
# Each thing that may be missing, and its package for each manager.
PACKAGES = {
    "render": {
        "cc": ("build-essential", "gcc", None),
        "pkg-config": ("pkg-config", "pkgconf-pkg-config", "pkgconf"),
        "cairo": ("libcairo2-dev", "cairo-devel", "cairo"),
        "pangocairo": ("libpango1.0-dev", "pango-devel", "pango"),
        "Python.h": ("python3-dev", "python3-devel", None),
        "ensurepip": ("python3-venv", None, None),
    },
    "test": {
        # Homebrew has disabled its chromium cask.
        "chromium": ("chromium", "chromium", "google-chrome"),
        "git": ("git", "git", "git"),
        "npm": ("npm", "npm", "node"),
        "fc-list": ("fontconfig", "fontconfig", "fontconfig"),
        "DejaVuSans.ttf": ("fonts-dejavu-core", "dejavu-sans-fonts", "font-dejavu"),
        "Lohit Devanagari": ("fonts-lohit-deva", "lohit-devanagari-fonts", "font-lohit-devanagari"),
        "WenQuanYi Micro Hei": (
            "fonts-wqy-microhei",
            "wqy-microhei-fonts",
            "font-wenquanyi-micro-hei",
        ),
    },
    "sweep": {
        "firefox": ("firefox-esr", "firefox", "firefox"),
        "avcodec": ("ffmpeg", "libavcodec-free", None),
    },
}


def packages_asked_for(machine, manager, purpose, lacking, python="python3"):
    """On a machine with all but these. Its manager really installs pkg-config and fc-list."""
    present = {thing for things in PACKAGES.values() for thing in things} - set(lacking)
    (machine.folder / "present").write_text("\n".join(present))
    machine.add("pkg-config", 'grep -qx "$2" present')
    machine.add("fc-list", "grep . present")
    machine.add(python, 'echo "$2" | grep -qFf present')
    for program in ("cc", "chromium", "firefox", "git", "npm"):
        machine.add(program)
    shutil.copytree(machine.bin, machine.folder / "repository", symlinks=True)
    for program in ("apt-get", *lacking):
        (machine.bin / program).unlink(missing_ok=True)
    machine.add("sudo", '"$@"')
    machine.add(
        manager,
        "case $* in *pkg*conf*) cp repository/pkg-config bin;; "
        "*fontconfig*) cp repository/fc-list bin;; esac",
    )
    done = machine.set_up(["system-packages.sh", purpose], PYTHON=python)
    assert done.returncode == 0, done.stderr
    asked = " ".join(re.findall(f"(?m)^{manager} install (.*)", machine.log)).split()
    return sorted(word for word in asked if not word.startswith("-"))


@pytest.mark.parametrize("manager", MANAGERS)
@pytest.mark.parametrize(
    ("purpose", "lacking"),
    [
        (purpose, lacking)
        for purpose, things in PACKAGES.items()
        for lacking in (*([thing] for thing in things), list(things))
    ],
    ids=str,
)
def test_only_what_is_missing_is_installed(machine, manager, purpose, lacking):
    wanted = (PACKAGES[purpose][thing][MANAGERS.index(manager)] for thing in lacking)
    assert packages_asked_for(machine, manager, purpose, lacking) == sorted(filter(None, wanted))
    assert manager != "brew" or "sudo" not in machine.log


@pytest.mark.parametrize("purpose", PACKAGES)
def test_with_nothing_missing_no_password_is_asked_for(machine, purpose):
    assert packages_asked_for(machine, "apt-get", purpose, []) == []
    assert not re.search("sudo|apt-get", machine.log)


def test_ubuntu_gets_the_firefox_that_it_has(machine):
    machine.add("snap")
    assert packages_asked_for(machine, "apt-get", "sweep", ["firefox"]) == ["firefox"]


def test_a_python_that_is_named_gets_its_own_headers(machine):
    asked = packages_asked_for(machine, "apt-get", "render", ["Python.h"], "python3.13")
    assert asked == ["python3.13-dev"]


def test_with_no_known_manager_just_the_missing_packages_are_named(machine):
    (machine.bin / "apt-get").unlink()
    machine.add("npm")
    done = machine.set_up(["system-packages.sh", "test"])
    assert (done.returncode, "chromium" in done.stderr, "npm" in done.stderr) == (1, True, False)


def test_pip_keeps_what_conda_installs():
    """Or else it would need a compiler."""
    given = dict(re.findall(r"(\w+)=(\S+)", (ROOT / "conda-packages.txt").read_text("utf-8")))
    assert given.pop("python") in SpecifierSet(PROJECT["requires-python"])
    kept = {name for name, version in given.items() if version in PINS[name].specifier}
    assert kept == {"pycairo", "manimpango"}


@pytest.mark.parametrize(
    ("system", "processor", "is_held_back"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_each_machine_has_one_pin_of_onnxruntime(system, processor, is_held_back):
    machine = {"sys_platform": system, "platform_machine": processor}
    (pin,) = (pin for pin in ALL_PINS if pin.name == "onnxruntime" and pin.marker.evaluate(machine))
    assert (str(pin.specifier) == "==1.23.2") == is_held_back


def test_av_is_held_to_the_minor_version_that_is_tested():
    (av,) = (each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "av")
    major, minor, _ = map(int, metadata.version("av").split("."))
    nearby = [f"{major}.{minor - 1}", f"{major}.{minor}", f"{major}.{minor + 1}", f"{major + 1}"]
    assert list(av.specifier.filter(nearby)) == [f"{major}.{minor}"]


def test_the_pins_take_the_python_of_debian_12():
    needs = {
        each.name.lower(): each.metadata["Requires-Python"] for each in metadata.distributions()
    }
    assert [name for name in PINS if "3.11.2" not in SpecifierSet(needs.get(name) or "")] == []


def test_manim_can_show_an_image_with_the_pinned_pillow(tmp_path):
    from manim import Camera, ImageMobject
    from PIL import Image

    Image.new("RGB", (8, 8), "red").save(tmp_path / "red.png")
    camera = Camera(pixel_width=64, pixel_height=36)
    camera.capture_mobject(ImageMobject(tmp_path / "red.png").scale_to_fit_height(4))
    assert np.array_equal(camera.pixel_array[18, 32], [255, 0, 0, 255])


def test_the_gpl_code_in_the_av_wheel_is_declared():
    bundled = set(re.findall(r"lib(x26\d)", " ".join(map(str, metadata.files("av")))))
    assert "x264" in bundled
    for page in ("README.md", "docs/install.md"):
        assert set(re.findall(r"x26\d", (ROOT / page).read_text("utf-8"))) == bundled
