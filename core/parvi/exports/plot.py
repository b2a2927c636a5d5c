"""The result's picture as a PNG, for a slide or a report."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from parvi.answers.assignment import Assignment
from parvi.arrays import Floats
from parvi.spaces.columns.features import iso_time
from parvi.views.colors import color_of
from parvi.views.scene import Scene

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont, ImageFont

_SIZE = 3200, 2000
"""Drawn at twice the final size, which smooths the edges."""
_LEFT, _TOP, _RIGHT, _BOTTOM = 240, 200, 2300, 1820
_INK, _FAINT, _GRID = "#1c2230", "#667085", "#e8eaee"
_MOST_IN_LEGEND = 26


def write_png(rows: Assignment, path: Path) -> None:
    from PIL import Image, ImageDraw

    result = rows.result
    layout, view = result.subject.fit.layout(), Scene(result.subject).view(result)
    low, span = _frame(np.reshape(view.bounds, (2, 2)), layout.kind == "map")

    def pixels(points: object) -> list[tuple[float, float]]:
        placed = (np.reshape(np.array(points), (-1, 2)) - low) / span * [_RIGHT - _LEFT, _TOP - _BOTTOM] + [
            _LEFT,
            _BOTTOM,
        ]
        return [(x, y) for x, y in placed.tolist()]

    image = Image.new("RGB", _SIZE, "white")
    draw = ImageDraw.Draw(image, "RGBA")
    for x in _ticks(low[0], span[0]):
        at = pixels([x, low[1]])[0][0]
        draw.line([(at, _TOP), (at, _BOTTOM)], _GRID, 2)
        _text(draw, at, _BOTTOM + 20, _label(x, span[0], layout.kind), "mt", _FAINT)
    for y in _ticks(low[1], span[1]):
        at = pixels([low[0], y])[0][1]
        draw.line([(_LEFT, at), (_RIGHT, at)], _GRID, 2)
        _text(draw, _LEFT - 20, at, f"{y:,.9g}", "rm", _FAINT)
    colors = [color_of(cluster.key) for cluster in result.clusters]
    for ring, color in zip(view.outlines, colors, strict=True):
        if len(ring) > 2:
            draw.polygon(pixels(ring), color + "18", color + "90", 3)
    for point, label in zip(pixels(np.column_stack([view.x, view.y])), view.cluster, strict=True):
        draw.circle(point, 8 if len(view.x) < 3000 else 5, (colors[label] if label >= 0 else _FAINT) + "b0")
    for center, color in zip(pixels(view.centers), colors, strict=True):
        draw.circle(center, 17, color, _INK, 5)
    labels = {axis.key: axis.label for axis in layout.axes}
    _text(draw, (_LEFT + _RIGHT) / 2, _BOTTOM + 90, labels[layout.x], "mt")
    _text(draw, _LEFT, _TOP - 20, labels[layout.y], "lb")
    is_recommended = result.m == result.recommended_m
    _text(draw, _LEFT, 50, result.sweep.findings.headline if is_recommended else f"{result.m} clusters", "lt", size=60)
    for place, cluster in enumerate(sorted(result.clusters, key=lambda cluster: -cluster.size)[:_MOST_IN_LEGEND]):
        y = _TOP + 20 + place * 62
        draw.circle((_RIGHT + 80, y), 16, colors[cluster.id])
        _text(draw, _RIGHT + 115, y, cluster.name if len(cluster.name) < 36 else cluster.name[:34] + "...", "lm")
        _text(draw, _SIZE[0] - 40, y, f"{cluster.size:,}", "rm", _FAINT)
    image.reduce(2).save(path, "PNG")


def _label(x: float, span: float, kind: str) -> str:
    if kind == "timeline":
        return iso_time(x / 1000)[:10] if span > 10 * 86_400_000 else iso_time(x / 1000)[5:16].replace("T", " ")
    return f"{(x + 180) % 360 - 180 if kind == 'map' else x:,.9g}"


def _text(draw: "ImageDraw", x: float, y: float, text: str, anchor: str, color: str = _INK, size: int = 36) -> None:
    draw.text((x, y), text, color, font=_font(size), anchor=anchor)


@cache
def _font(size: int) -> "FreeTypeFont | ImageFont":
    """The system's, if it has one of these, since Pillow's own lacks most letters beyond English."""
    from PIL.ImageFont import load_default, truetype

    for name in ("NotoSans-Regular.ttf", "DejaVuSans.ttf", "Arial.ttf", "arial.ttf"):
        with suppress(OSError):
            return truetype(name, size)
    return load_default(size)


def _frame(bounds: Floats, is_map: bool) -> tuple[Floats, Floats]:
    """The least corner and the size of what is shown. A map keeps its shape at its middle latitude."""
    middle, span = bounds.mean(axis=0), np.where(bounds[1] > bounds[0], 1.08 * (bounds[1] - bounds[0]), 1.0)
    if is_map:
        shape = np.array([(_RIGHT - _LEFT) / max(np.cos(np.radians(middle[1])), 0.1), _BOTTOM - _TOP])
        span = shape * (span / shape).max()
    return middle - span / 2, span


def _ticks(low: float, span: float) -> list[float]:
    power = 10 ** np.floor(np.log10(span / 5))
    step = next(size * power for size in (1, 2, 5, 10) if span / (size * power) <= 9)
    return [float(number * step) for number in range(int(np.ceil(low / step)), int(np.floor((low + span) / step)) + 1)]
