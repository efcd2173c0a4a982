import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import forcebuilder.web.keys


class Migration(migrations.Migration):
    dependencies = [
        ("armoury", "0001_initial"),
        ("pictures", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="savedfigure",
            name="pictures",
            field=models.ManyToManyField(related_name="+", to="pictures.picture"),
        ),
        migrations.AddField(
            model_name="savedsquad",
            name="pictures",
            field=models.ManyToManyField(related_name="+", to="pictures.picture"),
        ),
        migrations.CreateModel(
            name="DirtsideDesign",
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
                ("name", models.CharField(max_length=80)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("deleted", models.DateTimeField(null=True)),
                ("data", models.JSONField()),
                ("rounding", models.CharField(default="line", max_length=8)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
            },
        ),
    ]
