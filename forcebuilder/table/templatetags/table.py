"""Template filters for chances, fractional points and menus."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from forcebuilder.table.controls import Option
from rules.numbers import decimals
from rules.odds import percent

register = template.Library()
register.filter("percent", percent)
register.filter("decimals", decimals)


@register.filter
@lru_cache(maxsize=256)
def menu(options: tuple[Option, ...], value: str) -> str:
    """A menu's options. Each of a vehicle's weapons repeats the same two menus."""
    return render_to_string("table/parts/options.html", {"options": options, "value": value})
