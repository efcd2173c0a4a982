"""Opening a list: send it, see what was understood, mend it, and only then store it."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import retarget

from forcebuilder.accounts import rate_limits
from forcebuilder.accounts.access import known_player, writing_player
from forcebuilder.armoury.keeping import my_equipment
from forcebuilder.forces import models, store
from forcebuilder.forces.access import my_force
from forcebuilder.formats.exports import EXPORTS
from forcebuilder.formats.lists import read_list
from forcebuilder.formats.reading import Hints, Reading, name_from_file
from forcebuilder.imports import saving
from forcebuilder.imports.forms import NewForceForm
from forcebuilder.imports.preview import Preview
from forcebuilder.imports.sent import Sent
from forcebuilder.web.http import download, wants_fragment
from forcebuilder.web.keys import new_key
from forcebuilder.web.replies import shows_and_saves
from rules import limits
from rules.fma import Force, cost
from rules.fma.units import SAMPLE_FORCE
from rules.refusal import Refusal, TooLarge


@shows_and_saves
def import_list(request: HttpRequest) -> HttpResponse:
    record = my_force(request, request.GET["into"]) if request.GET.get("into") else None
    context: dict[str, Any] = {"record": record, "most_bytes": limits.FILE_BYTES}
    if request.method != "POST":
        return render(request, "imports/start.html", context)
    rate_limits.spend(request, "imports")
    try:
        sent = context["sent"] = Sent.from_request(request)
        preview, form = _understand(request, sent, store.load(record) if record else None)
        if _is_confirmed(request) and not preview.reading.blocks and not (form and form.errors):
            return redirect(_store(request, preview, record))
    except Refusal as refusal:
        return _refused(request, refusal, context)
    operation = request.POST.get("operation") or new_key()
    context |= {"preview": preview, "form": form, "operation": operation}
    page = "imports/preview.html" + ("#understood" if wants_fragment(request) else "")
    response = render(request, page, context, status=422 if _is_confirmed(request) else 200)
    # Back must show the preview again, and a browser won't repeat a POST to get it.
    response["Cache-Control"] = "private, no-cache"
    return response


@require_safe
def example(request: HttpRequest, ending: str) -> HttpResponse:
    export = EXPORTS[ending]
    content = export.write(cost(SAMPLE_FORCE))
    return download(
        content, name=SAMPLE_FORCE.name, ending=ending, content_type=export.content_type
    )


def _is_confirmed(request: HttpRequest) -> bool:
    """htmx sends whichever button has the focus, so its updates never count."""
    return "confirm" in request.POST and not wants_fragment(request)


def _understand(
    request: HttpRequest, sent: Sent, target: Force | None
) -> tuple[Preview, NewForceForm | None]:
    reading, hints = _read(request, sent, target)
    if target:
        return Preview.of_addition(reading, hints, target), None
    form = NewForceForm(request.POST, reading)
    return Preview.of_new(reading, hints, form.force()), form


def _read(request: HttpRequest, sent: Sent, target: Force | None) -> tuple[Reading, Hints]:
    own = (
        *my_equipment(known_player(request)),
        *(target.custom_items if target else ()),
    )
    hints = Hints(name=name_from_file(sent.file_name), armoury=own, answers=sent.answers)
    reading = read_list(sent.content, hints)
    if "likely" not in request.POST or wants_fragment(request):
        return reading, hints
    hints = replace(hints, answers=sent.answers | reading.likely_fixes)
    return read_list(sent.content, hints), hints


def _store(request: HttpRequest, preview: Preview, record: models.Force | None) -> models.Force:
    player = writing_player(request)
    confirmation = saving.confirmation_id(player, request.POST)
    if record is None:
        return saving.create(player, preview.costed.force, confirmation)
    outcome = saving.add(player, record, preview.reading.force, confirmation)
    if outcome.label:
        done = f"{outcome.label}. Undo takes them all out again."
        messages.success(request, " ".join((done, *outcome.notices)))
    return record


def _refused(request: HttpRequest, refusal: Refusal, context: dict[str, Any]) -> HttpResponse:
    context |= {"refusal": refusal}
    if wants_fragment(request):
        # The preview stays as it was, so that another answer can be picked.
        return retarget(render(request, "imports/refusal.html", context, status=422), "#refusal")
    status = 413 if isinstance(refusal, TooLarge) else 422
    return render(request, "imports/start.html", context, status=status)
