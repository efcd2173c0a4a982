"""Template filters for chances and fractional points."""

from django import template

from rules.numbers import decimals
from rules.odds import percent

register = template.Library()
register.filter("percent", percent)
register.filter("decimals", decimals)
