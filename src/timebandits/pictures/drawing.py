"""Draws each SVG on standard input with resvg, after spelling out what resvg would misread.

This is a program of its own, and to start quickly it loads the package only for an embedded
photograph. An SVG is a line of base64. For each it prints resvg's log, then a null, which no SVG
can put in that log, and a line of JSON: `png` and `flaw`, or `refused`.
"""

import io
import json
import re
import sys
import textwrap
from base64 import b64decode, b64encode
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any, Final
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, tostring

import cssselect2
import resvg_py
import tinycss2
from tinycss2.color4 import parse_color

_SVG: Final = "http://www.w3.org/2000/svg"
_SPACE: Final = "{http://www.w3.org/XML/1998/namespace}space"
_DEEPEST: Final = 100
_MOST_MEMORY: Final = 2 << 30
_LARGEST_EMBEDDED: Final = 2048  # pixels a side
_COLOURS: Final = {"fill", "stroke", "color", "stop-color", "flood-color", "background-color"}
_ONLY_AS_STYLE: Final = {"font", "font-kerning", "marker", "mix-blend-mode", "isolation"}
_ON_A_LIGHT_SCREEN: Final = re.compile(
    r"(only)?(all|screen)?(and)?(\(prefers-color-scheme:light\))?"
)
_WIDE_GAMUT: Final = re.compile(r"^\s*(color|(ok)?l(ab|ch))\(")
_LAST_FONT: Final = "Alegreya Sans"  # the deck's own, so there is always one
_LINE_HEIGHT: Final = 1.2
_LETTER_WIDTH: Final = 0.5  # on average, in ems

Tokens = list[Any]


class RefusedError(Exception):
    """The message completes "the picture FILE "."""


class BrokenError(Exception):
    """No SVG at all."""


def drawn(data: bytes, side: int) -> dict[str, str]:
    fonts = find_spec("fontpkg_alegreya_sans")
    assert fonts and fonts.submodule_search_locations
    svg = _spelled_out(data)
    png = resvg_py.svg_to_bytes(
        svg,
        width=side,
        height=side,
        dpi=96,
        font_dirs=list(fonts.submodule_search_locations),
        skip_system_fonts="<text" not in svg and "image/svg" not in svg,
        log_information=True,
    )
    flaw = "brings a font of its own, and another stands in for it; turn its text into paths"
    has_own_font = "<text" in svg and re.search(b"@font-face|@import", data)
    return {"png": b64encode(png).decode(), "flaw": flaw if has_own_font else ""}


def _spelled_out(data: bytes) -> str:
    """With no style sheet, HTML or link to another file, and every photograph in sRGB."""
    try:
        root = fromstring(data.lstrip())
    except (ParseError, ValueError, LookupError):
        raise BrokenError from None
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise BrokenError
    _tidy(root, 0)
    sheets = cssselect2.Matcher()
    for style in root.iter("style"):
        _add_rules(sheets, tinycss2.parse_stylesheet("".join(style.itertext())))
    _apply_styles(cssselect2.ElementWrapper.from_xml_root(root), sheets, {})
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if child.tag != "style"]
    _check_paints(root)
    for element in root.iter():
        if element.tag != "a" and not (link := element.get("href", "#")).startswith("#"):
            _embed(element, link)
    box = root.get("viewBox", "").replace(",", " ").split()
    if len(box) == 4 and any(root.get(it, "%").endswith("%") for it in ("width", "height")):
        root.attrib |= {"width": f"{box[2]}in", "height": f"{box[3]}in"}  # resvg rounds small sizes
    root.set("xmlns", _SVG)
    return tostring(root, encoding="unicode")


def _tidy(element: Element, depth: int) -> None:
    """Drops an editor's own notes, and puts plain text in place of HTML."""
    if depth > _DEEPEST:
        raise RefusedError(f"is nested more than {_DEEPEST} deep")
    element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    element.attrib = {
        "href" if key.endswith("}href") else key: value
        for key, value in element.attrib.items()
        # Browsers ignore requiredFeatures, and draw.io hides a notice for other programs behind it.
        if key.endswith(("}href", _SPACE)) or not key.startswith(("{", "requiredFeatures"))
    }
    for child in list(element):
        name = child.tag.removeprefix(f"{{{_SVG}}}")
        has_words = name in ("foreignObject", "flowRoot") and "".join(child.itertext()).strip()
        if name == "foreignObject" and element.tag == "switch" and child is not element[-1]:
            if has_words and (text := element.find("{*}text")) is not None:
                _write_label(child, text)
        elif has_words:
            raise RefusedError(f"has text in a <{name}>, which cannot be drawn")
        if name in ("foreignObject", "metadata") or name.startswith("{"):
            element.remove(child)
        else:
            _tidy(child, depth + 1)


def _write_label(html: Element, text: Element) -> None:
    """draw.io follows each HTML label with a plain one, but cuts that to one line and "..."."""
    if not (text.text or "").endswith("..."):
        return
    layout = " ".join(part.get("style", "") for part in html.iter())
    size = float(text.get("font-size", "12").removesuffix("px"))
    lines = [" ".join(line.split()) for line in "".join(_words(html)).split("\0") if line.strip()]
    if "white-space: normal" in layout and (width := re.search(r" width: (\d+)px", layout)):
        letters = max(1, round(int(width[1]) / (size * _LETTER_WIDTH)))
        lines = [row for it in lines for row in textwrap.wrap(it, letters, break_long_words=False)]
    place = re.search(r"align-items: (?:unsafe )?([\w-]+)", layout)
    above = (len(lines) - 1) * {"center": 0.5, "flex-end": 1}.get(place[1] if place else "", 0)
    text.text = ""
    for row, line in enumerate(lines):
        y = float(text.get("y", 0)) + (row - above) * size * _LINE_HEIGHT
        SubElement(text, "tspan", x=text.get("x", "0"), y=str(y)).text = line


def _words(html: Element) -> Iterator[str]:
    """With a null, which XML cannot hold, wherever a line ends."""
    edge = "\0" if re.search(r"\b(div|p|br|li|tr|h\d)$", html.tag) else ""
    yield edge + (html.text or "")
    for child in html:
        yield from _words(child)
        yield child.tail or ""
    yield edge


def _add_rules(sheets: Any, rules: Tokens) -> None:
    for rule in rules:
        if rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as a browser does
            declarations = _declarations(rule.content)
            for selector in selectors:
                sheets.add_selector(selector, declarations)
        elif rule.type == "at-rule" and rule.content and _applies(rule):
            _add_rules(sheets, tinycss2.parse_rule_list(rule.content))


def _applies(rule: Any) -> bool:
    condition = "".join(tinycss2.serialize(rule.prelude).lower().split())
    if rule.lower_at_keyword == "media":
        return any(map(_ON_A_LIGHT_SCREEN.fullmatch, condition.split(",")))
    return rule.lower_at_keyword in ("supports", "layer") and not condition.startswith("not")


def _declarations(css: str | Tokens) -> Tokens:
    """Without a wide-gamut colour that follows its sRGB stand-in, as Figma writes them."""
    kept: Tokens = []
    for each in tinycss2.parse_blocks_contents(css):
        if each.type == "declaration":
            is_wide = _WIDE_GAMUT.search(tinycss2.serialize(each.value))
            if not (is_wide and any(earlier.name == each.name for earlier in kept)):
                kept.append(each)
    return kept


def _apply_styles(node: Any, sheets: Any, inherited: dict[str, Tokens]) -> None:
    """The cascade, with each winning value written as an attribute."""
    element: Element = node.etree_element
    declared = [each for *_, pseudo, rule in sheets.match(node) if not pseudo for each in rule]
    declared += _declarations(element.attrib.pop("style", ""))
    values = {
        name: tinycss2.parse_component_value_list(value)
        for name, value in element.attrib.items()
        if name in (*_COLOURS, "font-family", "filter") or value.startswith("var(")
    }
    if node.parent is None:
        values.setdefault("font-family", tinycss2.parse_component_value_list("serif"))
    for each in sorted(declared, key=lambda each: each.important):
        name = each.name if each.name.startswith("--") else each.lower_name
        values["background-color" if name == "background" else name] = each.value
    own = {name: value for name, value in values.items() if name.startswith("--")}
    if own and element.tag == "use":
        raise RefusedError("sets a CSS variable on a <use>, which cannot be drawn")
    variables = inherited | own
    for child in node.iter_children():
        _apply_styles(child, sheets, variables)
    for name, tokens in values.items():
        is_the_pages = node.parent is None and name in ("width", "height")
        if re.fullmatch("(?!xml)[a-z][a-z-]*", name) and not is_the_pages:
            _set(element, name, "".join(_resolved(name, tokens, variables)).strip())


def _resolved(name: str, tokens: Tokens, variables: dict[str, Tokens]) -> Iterator[str]:
    """A value without var() or light-dark(), and with its colours in hexadecimal."""
    for token in tokens:
        if token.type == "function":
            inner = token.arguments
            comma = inner.index(",") if "," in inner else len(inner)
            first, rest = inner[:comma], inner[comma + 1 :]
            if token.lower_name == "var":
                value = variables.get(tinycss2.serialize(first).strip(), rest)
                yield from _resolved(name, value, variables)
            elif token.lower_name == "light-dark":
                yield from _resolved(name, first, variables)
            elif token.lower_name == "path":
                yield "".join(each.value for each in inner if each.type == "string")
            elif token.lower_name != "icc-color":  # Inkscape writes the sRGB colour before it
                arguments = "".join(_resolved(name, inner, variables)).strip()
                yield _in_hex(f"{token.lower_name}({arguments})")
        elif token.type == "ident" and name in _COLOURS:
            yield _in_hex(token.value)
        elif token.type == "dimension" and name == "transform" and token.unit in ("px", "deg"):
            yield token.representation
        elif token.type not in ("comment", "error"):
            yield token.serialize()


def _in_hex(value: str) -> str:
    colour = parse_color(value)
    if colour == "currentcolor":
        return "currentColor"
    if colour is None or colour.space not in ("srgb", "hsl", "hwb"):
        return value
    levels = (*colour.to("srgb").coordinates, colour.alpha)
    return "#" + "".join(f"{round(255 * min(max(level, 0), 1)):02x}" for level in levels)


def _set(element: Element, name: str, value: str) -> None:
    if name in ("font", "font-family") and value not in ("", "inherit"):
        # For a font that this computer lacks, resvg knows of no stand-in but a serif.
        alike = "serif" if re.search("Times|Georgia|Garamond", value) else "sans-serif"
        value += f", {'monospace' if re.search('Courier|Mono', value) else alike}, '{_LAST_FONT}'"
    if not value:
        element.attrib.pop(name, None)
    elif name in _ONLY_AS_STYLE or name in ("background-color", "image-rendering"):
        element.set("style", f"{element.get('style', '')}{name}:{value};")
    else:
        element.set(name, value)


def _check_paints(root: Element) -> None:
    """resvg leaves a shape with one of these unpainted, and says nothing."""
    used = {each.get(paint, "") for each in root.iter() for paint in ("fill", "stroke")}
    for each in root.iter():
        if each.tag in ("meshgradient", "hatch") and f"url(#{each.get('id')})" in used:
            raise RefusedError(f"has a <{each.tag}>, which cannot be drawn")


def _embed(element: Element, link: str) -> None:
    """resvg would read any file that is named, and takes no heed of limits or colour profiles."""
    if not link.startswith("data:"):
        if link and element.tag in ("image", "feImage", "use"):
            raise RefusedError(f"links to {link[-60:]!a} and does not embed it")
        del element.attrib["href"]
        return
    kind, _, text = link.partition(",")
    data = unquote_to_bytes(text)
    try:
        data = b64decode(data + b"==") if kind.endswith("base64") else data
        if "svg" in kind:
            kind, data = "svg+xml", _spelled_out(data).encode()
        else:
            kind, data = "png", _plain_png(data, element)
    except (BrokenError, ValueError):
        raise RefusedError("embeds a picture that is damaged or cut short") from None
    element.set("href", f"data:image/{kind};base64,{b64encode(data).decode()}")


def _plain_png(data: bytes, element: Element) -> bytes:
    from timebandits.pictures import PictureError, decoded

    try:
        image, saved = decoded(data), io.BytesIO()
    except PictureError as error:
        raise RefusedError(f"embeds a picture that {error}") from None
    if "width" not in element.attrib and "height" not in element.attrib:
        element.attrib |= {"width": str(image.width), "height": str(image.height)}
    image.thumbnail((_LARGEST_EMBEDDED, _LARGEST_EMBEDDED))
    image.save(saved, "PNG", compress_level=1)
    return saved.getvalue()


def main() -> None:
    if sys.platform == "linux":  # elsewhere only the limit on time holds
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    for line in sys.stdin.buffer:
        try:
            answer = drawn(b64decode(line), int(sys.argv[1]))
        except RefusedError as error:
            answer = {"refused": str(error)}
        except BrokenError:
            answer = {"refused": "is not a whole PNG, JPEG or SVG"}
        except RecursionError:
            answer = {"refused": "has a style that is nested too deep, or refers to itself"}
        print(f"\n\0{json.dumps(answer)}", flush=True)


if __name__ == "__main__":
    main()
