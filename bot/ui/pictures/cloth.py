"""The felt that lies behind a picture."""

from PIL import Image, ImageDraw

from bot.ui.pictures.canvas import WIDTH
from bot.ui.pictures.palette import FELT, WAR_FELT, index, to_palette
from bot.ui.pictures.stock import stocked

_RAYS = 16


@stocked(24)  # Brackets come in many heights, and must not push out the tables' cloths.
def cloth(height: int, middle: int, war: bool) -> Image.Image:
    """Green, or in a war red, with rays from the point `middle` pixels down."""
    rim, felt, light = map(index, WAR_FELT if war else FELT)
    image = to_palette(Image.new("RGB", (WIDTH, height)))
    draw, x = ImageDraw.Draw(image), WIDTH // 2
    draw.rectangle((0, 0, WIDTH, height), felt)
    if war:
        reach = (x - WIDTH, middle - WIDTH, x + WIDTH, middle + WIDTH)
        for ray in range(0, _RAYS, 2):
            draw.pieslice(reach, (ray - 0.5) * 360 / _RAYS, (ray + 0.5) * 360 / _RAYS, light)
    else:
        draw.ellipse((70, middle - height * 0.36, WIDTH - 70, middle + height * 0.36), light)
    draw.rounded_rectangle((-12, -12, WIDTH + 11, height + 11), 30, outline=rim, width=17)
    return image
