"""A saved figure or squad: what is in it, and its name."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from forcebuilder.armoury import keeping, models
from forcebuilder.armoury.access import my_design
from forcebuilder.web.forms import add_refusal, name_field
from rules.fma import cost
from rules.refusal import Refusal


class NameForm(forms.Form):
    name = name_field()


@require_http_methods(["GET", "HEAD", "POST"])
def troops(request: HttpRequest, model: type[models.Troops], key: str) -> HttpResponse:
    row = my_design(request, model, key)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": row.name})
    if form.is_valid():
        try:
            keeping.save_as_named(row.owner, model, form.cleaned_data, over=row)
        except Refusal as refusal:
            add_refusal(form, refusal)
        else:
            messages.success(request, "Renamed.")
            return redirect(row)
    context = {"row": row, "form": form, "costed": cost(row.to_force())}
    return render(request, "armoury/troops.html", context, status=422 if form.errors else 200)
