"""Pictures as editors and cameras save them, and some that cannot be drawn."""

import io
import struct
from base64 import b64encode
from itertools import product

from PIL import Image, ImageCms, PngImagePlugin

RED = (200, 30, 30)
BLUE = (50, 80, 160)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'.encode()


def embedded(data, kind):
    link = f"data:image/{kind};base64,{b64encode(data).decode()}"
    return svg(f'<image width="100" height="100" href="{link}"/>')


def with_pictures(folder, pictures):
    """A rule file that adds a card for each, named after its file."""
    lines = []
    for name, data in pictures.items():
        (folder / name).write_bytes(data)
        lines.append(f'[[add]]\nname = "{name}"\nkind = "Treasure"\nart = "{name}"')
    (folder / "rules.toml").write_text("\n".join(lines))
    return folder / "rules.toml"


def _swapped_profile():
    """RGB with red and blue changed over."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def _press_profile():
    """CMYK, for a press whose cyan and magenta together make BLUE."""
    white, blue, black = (255, 128, 128), (90, 139, 79), (0, 128, 128)  # as Lab
    corners = [
        black if k else blue if c or m else white for c, m, _, k in product((0, 1), repeat=4)
    ]
    one, straight = 0x10000, bytes(range(256))
    table = b"mft1" + struct.pack(">4x3Bx9i", 4, 3, 2, one, 0, 0, 0, one, 0, 0, 0, one)
    table += straight * 4 + b"".join(map(bytes, corners)) + straight * 3
    header = struct.pack(">I4xI12s12x4s", 144 + len(table), 0x02100000, b"prtrCMYKLab ", b"acsp")
    header = header.ljust(68, b"\0") + struct.pack(">3i", 0xF6D6, one, 0xD32D)
    return header.ljust(128, b"\0") + struct.pack(">I4s2I", 1, b"A2B0", 144, len(table)) + table


def _with_gamma(gamma):
    notes = PngImagePlugin.PngInfo()
    notes.add(b"gAMA", struct.pack(">I", round(gamma * 100_000)))
    return saved(Image.new("RGB", (500, 500), (128, 40, 20)), "PNG", pnginfo=notes)


def _halves(mode, left, right):
    image = Image.new(mode, (500, 500), right)
    image.paste(left, (0, 0, 250, 500))
    return image


CMYK_BLUE = saved(
    Image.new("CMYK", (500, 500), (255, 255, 0, 0)), "JPEG", icc_profile=_press_profile()
)
INKSCAPE = b"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="50mm" height="50mm" viewBox="0 0 50 50" fill="#c81e1e" sodipodi:docname="private.svg"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns="http://www.w3.org/2000/svg"
  xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
  xmlns:xlink="http://www.w3.org/1999/xlink">
<sodipodi:namedview id="view"/>
<defs><linearGradient id="stops"><stop style="stop-color:#008000;stop-opacity:1;" offset="0"/>
<stop style="stop-color:#008000;stop-opacity:0;" offset="1"/></linearGradient>
<linearGradient inkscape:collect="always" xlink:href="#stops" id="fade"/>
<filter style="color-interpolation-filters:sRGB" id="blur"><feGaussianBlur stdDeviation="1"/>
</filter></defs>
<g inkscape:label="Layer 1" inkscape:groupmode="layer"><rect width="50" height="50"/>
<rect style="fill:url(#fade);stroke:none;stroke-dasharray:none;marker:none;filter:url(#blur)"
  x="5" y="35" width="40" height="10"/>
<flowRoot xml:space="preserve"><flowRegion><rect width="9" height="9"/></flowRegion><flowPara/>
</flowRoot>
<text xml:space="preserve" style="font-size:12px;line-height:1.25;font-family:'DejaVu Sans';
-inkscape-font-specification:'DejaVu Sans, Bold';font-weight:bold;letter-spacing:normal;
fill:#ffffff;stroke-width:0.26" x="4" y="15"><tspan sodipodi:role="line" x="4" y="15">Gold</tspan>
</text></g></svg>"""
_FEATURE = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"'
DRAW_IO = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1"
  style="background: transparent; background-color: transparent; color-scheme: light dark;"
  width="121px" height="121px" viewBox="-0.5 -0.5 121 121" content="&lt;mxfile/&gt;"><defs/>
<g data-cell-id="2"><g style="filter: drop-shadow(light-dark(rgba(0,0,0,0.25), #eee) 2px 3px 2px);">
<rect width="115" height="115" rx="18" fill="#dae8fc" stroke="#6c8ebf" pointer-events="all"
  style="fill: light-dark(rgb(218, 232, 252), var(--ge-dark-color, #121212));"/></g>
<g><switch><foreignObject style="overflow: visible;" width="100%" height="100%" {_FEATURE}>
<div xmlns="http://www.w3.org/1999/xhtml" style="display: flex; align-items: unsafe center;
 justify-content: unsafe center; width: 118px; height: 1px; padding-top: 60px; margin-left: 1px;">
<div style="box-sizing: border-box; font-size: 0; text-align: center;">
<div style="display: inline-block; font-size: 24px; font-family: Arial; line-height: 1.2;
 color: light-dark(#000000, #ffffff); white-space: normal;">Crown Jewels<div>of Evil</div></div>
</div></div></foreignObject><text x="60" y="68" fill="light-dark(#000000, #ffffff)"
  font-family="Arial" font-size="24px" text-anchor="middle">Crown Jewe...</text></switch></g></g>
<switch><g {_FEATURE}/><a transform="translate(0,-5)" xlink:href="https://example.org/faq">
<text text-anchor="middle" font-size="10px" x="50%" y="100%">Text is not SVG - cannot display</text>
</a></switch></svg>""".encode()
_BOX = '<rect x="5" y="5" width="90" height="90" fill="#9cf" stroke="black"/>'

DRAWN = {
    "inkscape.svg": INKSCAPE,
    "draw-io.svg": DRAW_IO,
    "text.svg": svg(
        f'{_BOX}<text x="9" y="60" font-size="30" font-family="DejaVu Sans">GEM</text>'
    ),
    "serif.svg": svg(f'{_BOX}<text x="9" y="60" font-size="30">GEM</text>'),
    "variables.svg": svg(
        "<style>:root { --sea: #36c } rect:not(.sand) { fill: var(--sea) }"
        "@media (prefers-color-scheme: dark) { rect { fill: black !important } }"
        "@media screen { .sand { fill: hsl(45deg 80% 60% / 70%); transform: translate(0, 60px) } }"
        '</style><rect width="100" height="100"/><rect class="sand" width="100" height="40"/>'
        '<circle cx="50" cy="30" r="20" style="fill: var(--sun, rebeccapurple)"/>'
    ),
    "clipped.svg": svg(
        '<clipPath id="c"><circle cx="50" cy="50" r="40"/></clipPath><path id="p" d="M0 0h50v99z"/>'
        '<g clip-path="url(#c)" color="teal"><use href="#p" fill="currentColor"/></g>'
    ),
    "nested.svg": embedded(svg('<circle r="80" style="fill: light-dark(green, red)"/>'), "svg+xml"),
    "embedded.svg": embedded(CMYK_BLUE, "jpeg"),
    "urls.svg": svg(f'<circle r="80" fill="{"url(" * 200_000}"/>'),
    "press.jpg": CMYK_BLUE,
    "profile.png": saved(_halves("RGBA", (*RED, 255), 0), "PNG", icc_profile=_swapped_profile()),
    "profile.webp": saved(_halves("RGB", RED, BLUE), "WEBP", icc_profile=_swapped_profile()),
    "gamma.png": _with_gamma(1),
}

_RING = "".join(
    f'<clipPath id="c{n}" clip-path="url(#c{(n + 1) % 3})">{_BOX}</clipPath>' for n in range(3)
)
# Each with the cause that is given.
REFUSED = {
    "html.svg": (
        svg(f'{_BOX}<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Hi</p></foreignObject>'),
        "has text in a <foreignObject>",
    ),
    "ring.svg": (svg(f'{_RING}<g clip-path="url(#c0)">{_BOX}</g>'), "refer to each other"),
    "huge.svg": (
        embedded(saved(Image.new("1", (8000, 8000)), "PNG"), "png"),
        "embeds a picture that has more than 50 million pixels",
    ),
    "long.svg": (b"<svg>" + b"<g/>" * 2_000_000, "too large for an SVG"),
    "linked.svg": (svg(f'{_BOX}<image href="press.jpg"/>'), "links to 'press.jpg'"),
    "colour.svg": (svg('<circle r="50" fill="oklch(0.6 0.2 30)"/>'), "has a fill .*oklch"),
    "circular.svg": (svg('<circle r="9" style="--a:var(--a);fill:var(--a)"/>'), "refers to itself"),
    "mesh.svg": (svg('<meshgradient id="m"/><circle r="9" fill="url(#m)"/>'), "<meshgradient>"),
    "letter.svg": (svg('<text y="50">\U00016a40</text>'), "no font on this computer"),
    "blank.svg": (svg('<circle cx="-50" r="9"/>'), "is blank"),
}
