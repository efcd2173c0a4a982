from django.db import models


class Picture(models.Model):
    """A photo or a badge, stored once however many lists show it.

    Whatever stores a list has a many-to-many field `pictures`, which `store` keeps in step.
    """

    # A hash of the content, and then ".jpg" or ".png".
    name = models.CharField(primary_key=True, max_length=36)
    # The bytes of the two below, so that counting them reads neither.
    size = models.PositiveIntegerField()
    thumbnail = models.BinaryField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name
