"""The server's side of `forms.js`, which sends a plain form without leaving its page."""

from django.http import HttpRequest, HttpResponse

from forcebuilder.web.middleware import View

_REMEMBERED = 8


def background_forms(get_response: View) -> View:
    """Hand a redirect to the script to follow, and answer a repeat as the first was answered.

    The header `Forcebuilder-Form` has an id that is the same for each try at one press of a button.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        press = request.headers.get("Forcebuilder-Form", "")[:64]
        if request.method != "POST" or not press:
            return get_response(request)
        done = request.session.get("forms", [])
        if address := dict(done).get(press):
            return _go_to(address, HttpResponse())
        response = get_response(request)
        response["Forcebuilder-Form"] = "answered"
        if response.status_code not in (302, 303):
            return response
        address = response["Location"]
        del response["Location"]
        if not request.session.is_empty():
            request.session["forms"] = [*done[1 - _REMEMBERED :], [press, address]]
        return _go_to(address, response)

    return middleware


def _go_to(address: str, response: HttpResponse) -> HttpResponse:
    response.status_code, response["Forcebuilder-Location"] = 204, address
    return response
