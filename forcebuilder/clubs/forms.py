from django import forms
from django.http import HttpRequest

from forcebuilder.web.forms import name_field, notes_field
from rules.refusal import Refusal


class NameForm(forms.Form):
    name = name_field(label="Your name", help_text="As your clubmates know you.")


class FoundingForm(NameForm):
    club = name_field(label="Name of the club")
    field_order = ["club", "name"]


class ClubForm(forms.Form):
    name = name_field(label="Name of the club")
    about = notes_field(label="About", help_text="Shown to members, and on the invitation.")


class ReasonForm(forms.Form):
    reason = name_field(label="Reason", required=False)


def reason_given(request: HttpRequest) -> str:
    form = ReasonForm(request.POST)
    if not form.is_valid():
        raise Refusal(f"The reason was not accepted. {form.errors['reason'][0]}")
    return str(form.cleaned_data["reason"])


class DescriptionForm(forms.Form):
    description = notes_field(label="Description", help_text="What it is for, or how it plays.")


class PublishForm(DescriptionForm):
    club = forms.ChoiceField(
        label="Club",
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose one of your clubs."),
    )
    field_order = ["club", "description"]

    def offer(self, clubs: list[tuple[str, str]]) -> None:
        field = self.fields["club"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = clubs
