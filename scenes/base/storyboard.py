"""Many frames of a clip on one sheet."""

from collections.abc import Sequence

from PIL import Image

from costbowl.scenes.base.rehearsal import Shot

_GAP = 8
_BORDER = (110, 116, 128)


def contact_sheet(shots: Sequence[Shot], columns: int = 3, width: int = 640) -> Image.Image:
    """Paints the shots in a grid, each `width` pixels wide."""
    across, down = width + _GAP, width * 9 // 16 + _GAP
    rows = -(-len(shots) // columns)
    sheet = Image.new("RGB", (columns * across + _GAP, rows * down + _GAP), _BORDER)
    for index, shot in enumerate(shots):
        row, column = divmod(index, columns)
        sheet.paste(
            Image.fromarray(shot.pixels(width)), (column * across + _GAP, row * down + _GAP)
        )
    return sheet
