import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import forcebuilder.accounts.tokens
import forcebuilder.web.keys


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=forcebuilder.web.keys.new_key,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=forcebuilder.accounts.tokens.new_token, max_length=16, unique=True
                    ),
                ),
                ("kind", models.CharField(max_length=6)),
                ("source", models.CharField(max_length=12)),
                ("squad", models.CharField(blank=True, max_length=12)),
                ("name", models.CharField(max_length=80)),
                ("frozen", models.JSONField(null=True)),
                ("frozen_points", models.BigIntegerField(null=True)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                ("revoked", models.DateTimeField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shares",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-made", "key"],
            },
        ),
    ]
