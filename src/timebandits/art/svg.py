"""Writing SVG."""

from html import escape
from math import cos, radians, sin

Point = tuple[float, float]


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An element. Children are markup, so text must be escaped first; values are escaped here."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else short(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{''.join(children)}</{name}>" if children else f"<{name}{written}/>"


def document(width: float, height: float, *children: str) -> str:
    """A whole SVG, which takes the size of whatever holds it."""
    box = f"0 0 {short(width)} {short(height)}"
    return tag("svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=box)


def placed(drawing: str, x: float, y: float, scale: float) -> str:
    return tag("g", drawing, transform=f"translate({short(x)} {short(y)}) scale({scale:.3g})")


def short(number: float) -> str:
    return f"{round(number, 1):g}"


def polar(x: float, y: float, radius: float, degrees: float) -> Point:
    """The point at a distance from another, clockwise from straight up."""
    return x + radius * sin(radians(degrees)), y - radius * cos(radians(degrees))


def through(*points: Point) -> str:
    """Path data for straight lines through the points."""
    return "M" + " ".join(f"{short(x)} {short(y)}" for x, y in points)
