"""A figure in layers: a still background, and a few shapes for each artist that moves.

An artist moves if it was created with `animated=True`.
"""

from io import BytesIO

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .shapes import Shape, shapes

SIZE = (12, 3.9)  # Inches: leaves room for the controls in a 1366×768 window.
SVG_DPI = 72
SHARP_DPI = 2 * SVG_DPI


class Picture:
    def __init__(self) -> None:
        self.figure = Figure(figsize=SIZE, dpi=SVG_DPI, facecolor="white")
        self._layers: dict[Artist, list[Shape] | None] = {}

    def background(self) -> bytes:
        """Lay the figure out, then draw all that stays still as a PNG."""
        self.figure.set_layout_engine("constrained")
        image = self._raster([])
        self.figure.set_layout_engine("none")
        artists = (artist for axes in self.figure.axes for artist in axes.get_children())
        moving = [artist for artist in artists if artist.get_animated()]
        self._layers = dict.fromkeys(sorted(moving, key=Artist.get_zorder))
        return _png(image, compress_level=1)

    def layers(self) -> list[list[Shape] | None]:
        """The shapes of each moving artist; only those that changed are drawn again."""
        for artist, drawn in self._layers.items():
            if artist.stale or drawn is None:
                self._layers[artist] = shapes(artist, self.figure.bbox)
        return list(self._layers.values())

    def still(self) -> bytes:
        """The whole figure as a compact PNG, for readers who have no kernel."""
        image = self._raster(list(self._layers))
        return _png(image.quantize(256, Image.Quantize.MAXCOVERAGE), compress_level=6)

    def pixel(self, across: float, down: float) -> tuple[float, float]:
        """A position given as fractions of the picture, in matplotlib's display coordinates."""
        return across * self.figure.bbox.width, (1 - down) * self.figure.bbox.height

    def axes_at(self, pixel: tuple[float, float]) -> Axes | None:
        return next((axes for axes in self.figure.axes if axes.bbox.contains(*pixel)), None)

    def _raster(self, moving: list[Artist]) -> Image.Image:
        idle_canvas = self.figure.canvas
        self.figure.dpi = SHARP_DPI
        canvas = FigureCanvasAgg(self.figure)
        canvas.draw()
        for artist in moving:
            stale = artist.stale
            artist.draw(canvas.get_renderer())
            artist.stale = stale
        size = canvas.get_width_height()
        image = Image.frombuffer("RGBA", size, canvas.buffer_rgba()).convert("RGB")
        self.figure.dpi = SVG_DPI
        self.figure.set_canvas(idle_canvas)
        return image


def _png(image: Image.Image, compress_level: int) -> bytes:
    file = BytesIO()
    image.save(file, "png", compress_level=compress_level)
    return file.getvalue()
