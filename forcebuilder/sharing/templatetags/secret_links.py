"""What parts/secret_link.html needs."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django import template

from forcebuilder.web.http import public_url

register = template.Library()
register.simple_tag(public_url)


@register.filter
def qr_code(url: str) -> str:
    """For an image's `src`. Black on white in dark mode too, as some scanners need."""
    return segno.make_qr(url, error="m").svg_data_uri(omitsize=True, light="#fff")


@register.filter
def only_works_here(url: str) -> bool:
    """Whether the address means "this computer" to whichever device opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified
