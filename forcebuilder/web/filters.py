"""Template filters that every page has."""

from django import template

from rules.words import counted

register = template.Library()


@register.filter
def points(value: int) -> str:
    return f"{value:,}".replace("-", "−")


@register.filter
def signed(value: int) -> str:
    """A change in points: +20, −10 or ±0."""
    return f"{value:+,}".replace("-", "−") if value else "±0"


@register.filter
def left_or_over(points_left: int) -> str:
    return f"{points_left:,} left" if points_left >= 0 else f"{-points_left:,} over"


register.filter(counted)
