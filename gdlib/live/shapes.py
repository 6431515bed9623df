"""What an artist draws, as outlines that the page can put straight into SVG paths.

matplotlib's own SVG backend writes a whole document, with an element for each marker, which the
page would have to parse and lay out on every move.
"""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, BboxBase, Transform

MARKER_ZOOM = 4  # Curves become polygons. At this scale their corners do not show on a projector.


class Shape(NamedTuple):
    """In points, from the bottom left of the figure."""

    outline: str
    stamp: str  # If there is one, the page draws it at each point of the outline.
    style: str
    clip: tuple[float, ...]


def shapes(artist: Artist, page: BboxBase) -> list[Shape]:
    recorder = _Recorder(page)
    artist.draw(recorder)
    artist.stale = False
    return recorder.shapes


class _Recorder(RendererBase):
    def __init__(self, page: BboxBase) -> None:
        super().__init__()
        self.page = page
        self.shapes: list[Shape] = []

    def flipy(self) -> bool:
        return False

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        # Cutting a filled outline at the edge of the page would change what it encloses.
        clip: Any = tuple(self.page.extents) if rgbFace is None else None
        simplify = rgbFace is None and path.should_simplify
        path = path.cleaned(transform, remove_nans=True, clip=clip, simplify=simplify)
        self._add(gc, _written(path.codes, path.vertices), "", rgbFace)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices)
        points = points[(np.abs(points) < 2 * self.page.max).all(axis=1)]
        marker = marker_path.cleaned(marker_trans + Affine2D().scale(MARKER_ZOOM))
        corners = np.round(np.divide(marker.vertices, MARKER_ZOOM), 2)
        stamp = _written(marker.codes, np.diff(corners, axis=0, prepend=0)).lower()
        self._add(gc, _written(np.full(len(points), Path.MOVETO), points), stamp, rgbFace)

    def _add(self, gc: GraphicsContextBase, outline: str, stamp: str, fill: Any) -> None:
        offset, dashes = gc.get_dashes()
        style = {
            "fill": "none" if fill is None else to_hex(fill, keep_alpha=True),
            "stroke": to_hex(gc.get_rgb(), keep_alpha=True),
            "stroke-width": gc.get_linewidth(),
            "stroke-linecap": gc.get_capstyle().replace("projecting", "square"),
            "stroke-linejoin": gc.get_joinstyle(),
            "stroke-dasharray": "none" if dashes is None else " ".join(map(str, np.ravel(dashes))),
            "stroke-dashoffset": offset,
        }
        css = ";".join(f"{name}:{value}" for name, value in style.items())
        clip = gc.get_clip_rectangle() or self.page
        self.shapes.append(Shape(outline, stamp, css, tuple(np.round(clip.bounds, 2).tolist())))


def _written(codes: Any, points: Any) -> str:
    letters = {int(Path.MOVETO): "M", int(Path.LINETO): "L"}
    return "".join(
        f"{letters[code]}{x:.2f} {y:.2f}" if code in letters else "Z"
        for code, (x, y) in zip(codes.tolist(), points.tolist(), strict=True)
        if code  # matplotlib ends a path with the code 0.
    )
