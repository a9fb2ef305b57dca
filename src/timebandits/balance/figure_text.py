"""A figure in words, the same at the prompt, on the page and in the workshop."""

from timebandits.balance.estimates import Estimate
from timebandits.balance.measures import Unit


def value(estimate: Estimate, unit: Unit, signed: bool = False) -> str:
    per_cent = "%" if unit is Unit.SHARE and not signed else ""
    return _number(estimate.value, unit, signed) + per_cent


def interval(estimate: Estimate, unit: Unit) -> str:
    if estimate.low is None or estimate.high is None:
        return "too few games"
    return f"{_number(estimate.low, unit)} to {_number(estimate.high, unit)}"


def margin(estimate: Estimate, unit: Unit) -> str:
    if estimate.reach is None:
        return "±?"
    return "±" + _number(estimate.reach, unit).lstrip("+")


def with_margin(estimate: Estimate, unit: Unit) -> str:
    return f"{value(estimate, unit)} {margin(estimate, unit)}"


def _number(number: float, unit: Unit, signed: bool = False) -> str:
    sign = "+" if signed or unit is Unit.POINTS else "-"
    return f"{number:{sign}z.2f}" if unit is Unit.COUNT else f"{100 * number:{sign}z.1f}"
