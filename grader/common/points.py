"""Round points and write them, the same way everywhere."""

from fractions import Fraction


def hundredths(number: Fraction) -> int:
    """Rounded, with halves away from zero."""
    top, bottom = number.as_integer_ratio()
    size = (200 * abs(top) + bottom) // (2 * bottom)
    return size if top >= 0 else -size


def points_text(number: Fraction) -> str:
    """Write points with at most two decimals and no trailing zeros: "7", "7.5" or "7.33"."""
    return f"{hundredths(number) / 100:.2f}".rstrip("0").rstrip(".")


def signed_text(number: Fraction) -> str:
    """Write a change of a score, with its sign: "+2" or "-7.5"."""
    return f"{'+' if number > 0 else ''}{points_text(number)}"
