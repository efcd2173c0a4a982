from django import template

from rules.livery import COLOURS

register = template.Library()


@register.simple_tag
def livery_colours() -> list[str]:
    return list(COLOURS)
