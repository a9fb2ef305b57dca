"""House rules that strain a face. The deck's own fonts, or Typst's, have every letter here."""

from timebandits.engine import Card, Kind, Rules

MARKUP = '<b>&amp;"#panic() $x$ *a* \\ //'
NAMES = [
    "W" * 40,
    "WWWWWW " * 5 + "WWWWW",
    "i" * 40,
    "Щ" * 40,
    "Donaudampfschifffahrtsgesellschaftskapit",
    "Ωμέγα времени",
    "Łódź Việt Şövalye",
    "שודדי הזמן",
    "⟹" * 40,
    MARKUP,
]
AWKWARD = Rules(add=[Card(name, kind) for name, kind in zip(NAMES, Kind, strict=True)])
