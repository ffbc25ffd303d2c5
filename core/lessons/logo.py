"""The teacher's logo, as pixels."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from PIL import Image

from costbowl.core.errors import InputError

# Twice what its corner has at 4K.
_SIDE = 480
_PAGE = f"""#set page(width: {_SIDE}pt, height: {_SIDE}pt, margin: 0pt, fill: none)
#image("logo.svg", width: 100%, height: 100%, fit: "contain")"""


def read_logo(path: Path) -> Image.Image:
    """Premultiplied, and without its transparent margins."""
    try:
        content = _drawn(path) if path.suffix.lower() == ".svg" else path.read_bytes()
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


def _drawn(svg: Path) -> bytes:
    # Alone in a folder, it can depend on no file that the fingerprint misses.
    with TemporaryDirectory() as folder:
        Path(folder, "logo.svg").write_bytes(svg.read_bytes())
        (page := Path(folder, "page.typ")).write_text(_PAGE)
        return typst.compile(page, format="png", ppi=72, ignore_system_fonts=True)
