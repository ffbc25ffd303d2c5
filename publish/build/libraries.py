"""The libraries whose versions can change a clip's bytes."""

import sys
from functools import cache
from importlib import metadata

import cairo

# Each distribution, by the name under which it is imported.
DRAWING = {
    "av": "av",
    "babel": "babel",
    "cairo": "pycairo",
    "contourpy": "contourpy",
    "manim": "manim",
    "manimpango": "manimpango",
    "numpy": "numpy",
    "pathops": "skia-pathops",
    "PIL": "pillow",
    "pydub": "pydub",
    "scipy": "scipy",
    "svgelements": "svgelements",
    "typst": "typst",
}
SPEECH = {"onnxruntime": "onnxruntime", "piper": "piper-tts", "unicode_rbnf": "unicode-rbnf"}


def versions(narrated: bool) -> list[str]:
    """The versions of Python, of Cairo, and of the libraries that every clip uses."""
    names = [*DRAWING.values(), *(SPEECH.values() if narrated else ())]
    # Python 3.12 changed how `sum` rounds.
    return [str(sys.version_info[:2]), cairo.cairo_version_string(), *map(version_of, names)]


@cache
def version_of(distribution: str) -> str:
    """The installed version, or "missing"."""
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return "missing"


def further_distributions(modules: set[str]) -> list[str]:
    """The distributions that provide these top-level modules, apart from those listed here."""
    if not (modules := modules - {*DRAWING, *SPEECH, *sys.stdlib_module_names, "costbowl"}):
        return []
    providers = metadata.packages_distributions()
    return sorted({name for module in modules for name in providers.get(module, ())})
