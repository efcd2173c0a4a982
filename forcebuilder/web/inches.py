"""A form field for a distance on the table."""

import re
from decimal import Decimal
from typing import Any

from django import forms

from forcebuilder.web.forms import sentence
from rules.odds import check_distance
from rules.refusal import Refusal


class Inches(forms.FloatField):
    """Cleans to a Decimal. It takes 12.5″ too, and 12,5 from a keypad that has no point."""

    kind = "inches"

    def __init__(self, label: str, initial: str, *, help_text: str = "") -> None:
        super().__init__(
            label=label,
            initial=initial,
            help_text=help_text,
            required=bool(initial),
            widget=forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"}),
            error_messages={
                "required": "Enter a number of inches.",
                "invalid": "Must be one number of inches, such as 12.5.",
            },
        )

    def clean(self, value: Any) -> Decimal | None:
        text = re.sub(r'(?<=\d)\s*(″|"|”|in)$', "", str(value or "").strip())
        number = super().clean(re.sub(r"^(\d+),(\d{1,2})$", r"\1.\2", text))
        if number is None:
            return None
        inches = Decimal(f"{number:.4f}")
        try:
            check_distance(inches)
        except Refusal as refusal:
            raise forms.ValidationError(sentence(str(refusal))) from None
        return inches
