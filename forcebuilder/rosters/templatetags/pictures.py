from django import template

register = template.Library()


@register.simple_tag(takes_context=True)
def picture_url(context: template.Context, name: str, small: bool = False) -> str:
    """Return the address of one of a list's pictures.

    They are beside its print and play pages, so any other page sets `list_url` to the list's own
    address. A file that needs no server sets `data_urls`.
    """
    if (inside := context.get("data_urls")) is not None:
        return str(inside.get(name, "data:,"))
    home = context.get("list_url")
    return f"{home.rstrip('/') + '/' if home else ''}pictures/{'small/' if small else ''}{name}"
