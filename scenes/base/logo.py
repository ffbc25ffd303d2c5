"""The teacher's logo, in its corner."""

from PIL.Image import Image

from costbowl.scenes.base.stage import LOGO, Layer
from costbowl.scenes.engine.figure import Figure
from costbowl.scenes.engine.marks import Picture
from costbowl.scenes.engine.pen import Pen


class Logo(Figure):
    """Draws a picture with premultiplied alpha, scaled to fit the logo's corner."""

    def __init__(self, picture: Image) -> None:
        super().__init__(LOGO, z_index=Layer.CAPTIONS)
        scale = min(LOGO.width / picture.width, LOGO.height / picture.height)
        spare = (LOGO.height - picture.height * scale) / 2
        box = LOGO.inset(left=LOGO.width - picture.width * scale, top=spare, bottom=spare)
        self._mark = Picture(box, "logo", picture.width, picture.tobytes(), 1.0)

    def draw(self, pen: Pen) -> None:
        pen.marks.append(self._mark)
