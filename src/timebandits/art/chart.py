"""The star chart behind an emblem."""

from math import tau
from random import Random

from timebandits.art.lettering import Box
from timebandits.art.palette import Inks
from timebandits.art.svg import Point, polar, tag, through


def astrolabe(x: float, y: float, radius: float, inks: Inks) -> str:
    """A graduated brass rim round a grid of the heavens."""
    inner = radius - 5

    def ring(r: float, **attributes: str | float) -> str:
        return tag("circle", cx=x, cy=y, r=r, **attributes)

    def scale(r: float, marks: int, share: float, width: float) -> str:
        step = tau * r / marks
        dashes = f"{step * share:.3f} {step * (1 - share):.3f}"
        return ring(r, stroke_width=width, stroke_dasharray=dashes)

    meridians = "".join(
        through(polar(x, y, inner, angle), polar(x, y, -inner, angle))
        for angle in range(0, 180, 15)
    )
    grid = (ring(inner * 0.82), ring(inner * 0.55), tag("path", d=meridians))
    rim = (
        ring(radius),
        ring(inner),
        scale(radius - 2.5, 72, 0.1, 5),
        scale(radius - 1, 36, 0.5, 2),
    )
    return tag(
        "g",
        ring(radius, fill=inks.sky),
        tag("g", *grid, stroke=inks.grid),
        tag("g", *rim, stroke=inks.metal),
        fill="none",
        stroke_width=0.6,
    )


def compass_points(
    x: float, y: float, inner: float, outer: float, lit: str, shaded: str, outline: str
) -> str:
    """The sixteen points of a compass rose, round a disc that the caller draws."""

    def facets(side: int, colour: str) -> str:
        halves = (
            through(
                polar(x, y, (inner + outer) / 2 if point % 2 else outer, point * 22.5),
                polar(x, y, inner, (point + side * 0.4) * 22.5),
                polar(x, y, inner, point * 22.5),
            )
            for point in range(16)
        )
        return tag("path", d="z".join(halves) + "z", fill=colour)

    return tag("g", facets(-1, lit), facets(1, shaded), stroke=outline, stroke_linejoin="round")


def star_dust(seed: str, box: Box, count: int, inks: Inks) -> str:
    dice = Random(seed)
    return _dots([_somewhere(dice, box) for _ in range(count)], 1.1, inks.stars)


def constellation(seed: str, box: Box, inks: Inks) -> str:
    """A figure of stars that strays from one end of the box to the other, the same for a seed."""
    dice = Random(seed)
    count = 5 + int(3 * dice.random())
    step = box.width / count
    stars = [
        _somewhere(dice, Box(box.x + step * (place + 0.2), box.y, step * 0.6, box.height))
        for place in range(count)
    ]
    fork = int((count - 2) * dice.random())
    figure = through(*stars) + through(stars[fork], stars[fork + 2])
    lines = tag("path", d=figure, fill="none", stroke=inks.stars, stroke_width=0.4)
    return lines + _dots(stars[::2], 3.4, inks.stars) + _dots(stars[1::2], 2.2, inks.stars)


def _somewhere(dice: Random, box: Box) -> Point:
    return box.x + box.width * dice.random(), box.y + box.height * dice.random()


def _dots(points: list[Point], size: float, colour: str) -> str:
    spots = "".join(f"{through(point)}h.1" for point in points)
    return tag("path", d=spots, stroke=colour, stroke_width=size, stroke_linecap="round")
