"""What a player may set on the preview, for a force that is about to be made."""

from dataclasses import replace

from django import forms
from django.http import QueryDict

from forcebuilder.formats.reading import Reading
from forcebuilder.web.forms import name_field
from rules.fma import Force, Method


class NewForceForm(forms.Form):
    name = name_field(label="Name of the force", required=False)

    def __init__(self, posted: QueryDict, reading: Reading) -> None:
        self._force = reading.force
        name = posted.get("name") or reading.title or reading.force.name
        super().__init__({"name": name, "method": posted.get("method", "")})
        as_read = ("", f"As read: {reading.force.method.label}")
        self.fields["method"] = forms.ChoiceField(
            label="Costing method",
            required=False,
            choices=[as_read, *((method.value, method.label) for method in Method)],
        )

    def force(self) -> Force:
        """With each of the player's settings that is valid."""
        self.is_valid()
        name, method = self.cleaned_data.get("name"), self.cleaned_data.get("method")
        return replace(
            self._force, name=name or self._force.name, method=Method(method or self._force.method)
        )
