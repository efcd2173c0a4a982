"""Where the play view sends a finished game, to go on the force's service record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from forcebuilder.forces.access import my_force
from forcebuilder.forces.games import FMA
from forcebuilder.forces.posting import post_form
from forcebuilder.web.errors import error_reply
from rules.refusal import Refusal


@require_POST
def record_battle(request: HttpRequest, key: str) -> HttpResponse:
    record = my_force(request, key, FMA)
    try:
        post_form(request, key, "record-battle", announce=False)
    except Refusal as refusal:
        return error_reply(request, 422, "Not recorded", str(refusal))
    return redirect(record)
