"""A review of armour was known by points and die alone. It gains the armour's name."""

import hashlib
import json
import re
from typing import Any

from django.db import migrations

from rules.words import fold


def name_armour_reviews(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("clubs", "Review").objects.using(schema_editor.connection.alias)
    for review in reviews.exclude(data__has_key="kind"):
        name = fold(re.sub(r"( \([0-9]+\))+$", "", review.data["name"]))
        die = int(review.data["die"][1:]) if "die" in review.data else None
        known_by = json.dumps([[name, review.data["points"], die]])
        review.profile = hashlib.sha256(known_by.encode()).hexdigest()[:32]
        review.save(update_fields=["profile"])


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_armies_rounds_and_seasons")]

    operations = [migrations.RunPython(name_armour_reviews, migrations.RunPython.noop)]
