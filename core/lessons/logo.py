"""Reads the teacher's logo, a PNG or an SVG, as pixels."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import typst
from PIL import Image

from costbowl.core.errors import InputError
from costbowl.core.files import writing_to

# Twice what its corner has at 4K.
_SIDE = 480
_PAGE = f"""#set page(width: {_SIDE}pt, height: {_SIDE}pt, margin: 0pt, fill: none)
#image("logo.svg", width: 100%, height: 100%, fit: "contain")"""


def read_logo(path: Path) -> Image.Image:
    """The logo with premultiplied alpha, cropped to its content and at most 480 pixels a side."""
    try:
        content = _rasterise(path) if path.suffix.lower() == ".svg" else path.read_bytes()
        picture = Image.open(BytesIO(content), formats=["PNG"]).convert("RGBA")
    except (OSError, SyntaxError, ValueError, typst.TypstError, Image.DecompressionBombError):
        raise InputError(
            f"The `logo` {path} cannot be read as a picture. Save it as a PNG, or as an SVG "
            "that links to no other file."
        ) from None
    if not (ink := picture.getbbox()):
        raise InputError(f"The `logo` {path} is blank. In an SVG, turn any text into outlines.")
    picture = picture.crop(ink).convert("RGBa")
    picture.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
    return picture


def _rasterise(svg: Path) -> bytes:
    content = svg.read_bytes()
    # Alone in a folder, it can depend on no file that the fingerprint misses.
    with writing_to(Path(gettempdir())), TemporaryDirectory() as folder:
        Path(folder, "logo.svg").write_bytes(content)
        (page := Path(folder, "page.typ")).write_text(_PAGE)
        return typst.compile(page, format="png", ppi=72, ignore_system_fonts=True)
