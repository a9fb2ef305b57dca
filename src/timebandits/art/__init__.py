"""One SVG face for each card, for the screen and for paper.

A page can inline any number of these pictures under a strict content security policy: they hold
no style, id, class or reference.
"""

from timebandits.art import fonts
from timebandits.art.emblem import emblem_svg
from timebandits.art.faces import back_svg, face_svg
from timebandits.art.kinds import KIND_COLOURS, kind_badge_svg

__all__ = ["KIND_COLOURS", "back_svg", "emblem_svg", "face_svg", "fonts", "kind_badge_svg"]
