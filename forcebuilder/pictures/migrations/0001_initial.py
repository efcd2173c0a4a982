from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("name", models.CharField(max_length=36, primary_key=True, serialize=False)),
                ("size", models.PositiveIntegerField()),
                ("thumbnail", models.BinaryField()),
                ("content", models.BinaryField()),
            ],
        ),
    ]
