from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("pictures", "0001_initial"),
        ("sharing", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="share",
            name="pictures",
            field=models.ManyToManyField(related_name="+", to="pictures.picture"),
        ),
    ]
