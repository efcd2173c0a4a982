from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("forces", "0006_service_record"),
    ]

    operations = [
        migrations.AddField(
            model_name="force",
            name="archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="force",
            name="built_for",
            field=models.CharField(blank=True, default="", max_length=12),
        ),
        migrations.AddField(
            model_name="force",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
    ]
