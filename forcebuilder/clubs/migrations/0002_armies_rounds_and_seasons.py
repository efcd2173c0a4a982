import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import forcebuilder.web.keys


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("pictures", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="by_proxy",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="dropped",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="pictures",
            field=models.ManyToManyField(related_name="+", to="pictures.picture"),
        ),
        migrations.AddField(
            model_name="entry",
            name="private_approvals",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="entry",
            name="removed_while_withdrawn",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="game",
            field=models.CharField(default="fma", max_length=12),
        ),
        migrations.AddField(
            model_name="publication",
            name="pictures",
            field=models.ManyToManyField(related_name="+", to="pictures.picture"),
        ),
        migrations.AlterField(
            model_name="publication",
            name="kind",
            field=models.CharField(
                choices=[
                    ("squad", "Squad"),
                    ("force", "Force"),
                    ("weapon", "Weapon"),
                    ("armour", "Armour"),
                    ("unit", "Unit"),
                    ("army", "Army"),
                    ("design", "Design"),
                ],
                max_length=6,
            ),
        ),
        migrations.CreateModel(
            name="Competitor",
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
                ("name", models.CharField(blank=True, max_length=80)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="competitors",
                        to="clubs.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="competitors",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "same_as",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="aliases",
                        to="clubs.competitor",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="event",
            name="first",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="clubs.competitor",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="second",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="clubs.competitor",
            ),
        ),
        migrations.CreateModel(
            name="Pairing",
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
                ("round", models.PositiveSmallIntegerField()),
                ("table", models.PositiveSmallIntegerField(null=True)),
                ("first_report", models.JSONField(default=list)),
                ("second_report", models.JSONField(default=list)),
                ("agreed", models.JSONField(default=list)),
                ("changed", models.DateTimeField(auto_now=True)),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.competitor",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="clubs.night",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="clubs.competitor",
                    ),
                ),
            ],
            options={
                "ordering": ["round", models.OrderBy(models.F("table"), nulls_last=True)],
            },
        ),
        migrations.CreateModel(
            name="Season",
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
                ("win", models.PositiveSmallIntegerField(default=3)),
                ("draw", models.PositiveSmallIntegerField(default=1)),
                ("loss", models.PositiveSmallIntegerField(default=0)),
                ("bye", models.PositiveSmallIntegerField(default=3)),
                ("started", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seasons",
                        to="clubs.club",
                    ),
                ),
            ],
            options={
                "ordering": ["-started", "key"],
            },
        ),
        migrations.AddField(
            model_name="night",
            name="season",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="nights",
                to="clubs.season",
            ),
        ),
        migrations.AddConstraint(
            model_name="competitor",
            constraint=models.UniqueConstraint(fields=("club", "player"), name="one_competitor"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("night", "round", "table"), name="one_game_a_table"
            ),
        ),
    ]
