"""Template filters for chances and fractional points."""

from django import template

from rules.dirtside.bill import figure
from rules.odds import percent

register = template.Library()
register.filter("percent", percent)
register.filter("figure", figure)
