"""What parts/secret_link.html needs."""

import segno
from django import template

from forcebuilder.web.http import only_works_here, public_url

register = template.Library()
register.simple_tag(public_url)
register.filter(only_works_here)


@register.filter
def qr_code(url: str) -> str:
    """For an image's `src`. Black on white in dark mode too, as some scanners need."""
    return segno.make_qr(url, error="m").svg_data_uri(omitsize=True, light="#fff")
