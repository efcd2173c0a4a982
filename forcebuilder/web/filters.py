"""Template filters that every page has."""

from django import template

register = template.Library()


@register.filter
def points(value: int) -> str:
    return f"{value:,}".replace("-", "−")


@register.filter
def signed(value: int) -> str:
    """A change in points: +20, −10 or ±0."""
    return f"{value:+,}".replace("-", "−") if value else "±0"
