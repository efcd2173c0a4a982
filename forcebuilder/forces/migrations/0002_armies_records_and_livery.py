import django.db.models.deletion
from django.db import migrations, models

import forcebuilder.web.keys


class Migration(migrations.Migration):
    dependencies = [
        ("forces", "0001_initial"),
        ("pictures", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="figure",
            name="battles",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="figure",
            name="photo",
            field=models.CharField(blank=True, default="", max_length=36),
        ),
        migrations.AddField(
            model_name="figure",
            name="wounds",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="force",
            name="archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="force",
            name="badge",
            field=models.CharField(blank=True, default="", max_length=36),
        ),
        migrations.AddField(
            model_name="force",
            name="built_for",
            field=models.CharField(blank=True, default="", max_length=12),
        ),
        migrations.AddField(
            model_name="force",
            name="colour",
            field=models.CharField(blank=True, default="", max_length=12),
        ),
        migrations.AddField(
            model_name="force",
            name="game",
            field=models.CharField(default="fma", max_length=12),
        ),
        migrations.AddField(
            model_name="force",
            name="pictures",
            field=models.ManyToManyField(related_name="+", to="pictures.picture"),
        ),
        migrations.AddField(
            model_name="force",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="force",
            name="player",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="force",
            name="roll_of_honour",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="force",
            name="rounding",
            field=models.CharField(blank=True, default="", max_length=8),
        ),
        migrations.AddField(
            model_name="step",
            name="size",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="step",
            name="tab",
            field=models.CharField(blank=True, default="", max_length=24),
        ),
        migrations.CreateModel(
            name="ArmyDesign",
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
                ("position", models.BigIntegerField()),
                ("name", models.CharField(max_length=80)),
                ("notes", models.TextField(blank=True)),
                ("build", models.TextField()),
                ("source", models.CharField(blank=True, max_length=64)),
                ("source_version", models.CharField(blank=True, max_length=64)),
                (
                    "force",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="designs",
                        to="forces.force",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Unit",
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
                ("position", models.BigIntegerField()),
                ("name", models.CharField(max_length=80)),
                ("formation", models.CharField(blank=True, max_length=80)),
                ("rating", models.CharField(blank=True, max_length=5)),
                ("command", models.BooleanField(default=False)),
                ("tier", models.PositiveIntegerField(null=True)),
                ("reserve", models.BooleanField(default=False)),
                ("notes", models.TextField(blank=True)),
                ("elements", models.TextField()),
                (
                    "force",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="units",
                        to="forces.force",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
