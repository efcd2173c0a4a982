"""A box of type "number" sends nothing for text such as 10+5, and nothing may count as 0."""

from django import forms
from django.urls import get_resolver

from tests.support.examples import ROOT


def forms_beneath(form):
    for child in form.__subclasses__():
        yield child
        yield from forms_beneath(child)


def test_no_template_has_a_number_input():
    pages = (ROOT / "templates").rglob("*.html")
    inputs = [
        page.name
        for page in pages
        for line in page.read_text("utf-8").splitlines()
        if 'type="number"' in line and "{#" not in line
    ]
    assert inputs == []


def test_no_form_that_players_fill_in_has_a_number_input():
    assert get_resolver().url_patterns
    shown = [
        form
        for form in forms_beneath(forms.BaseForm)
        if form.__module__.startswith("forcebuilder") and not form.__module__.endswith("posting")
    ]
    assert len(shown) > 20
    assert [
        f"{form.__name__}.{name}"
        for form in shown
        for name, field in form.base_fields.items()
        if isinstance(field.widget, forms.NumberInput)
    ] == []
