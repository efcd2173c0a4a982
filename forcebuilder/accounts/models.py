from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from forcebuilder.web.keys import Keyed


class PlayerManager(BaseUserManager["Player"]):
    def create_guest(self) -> "Player":
        guest = self.model()
        guest.set_unusable_password()
        guest.save()
        return guest


class Player(Keyed, AbstractBaseUser):
    """Whoever owns a force. A guest is a player with no username."""

    username = models.CharField(max_length=40, unique=True, blank=True, null=True)
    email = models.EmailField(blank=True)
    joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.username or "Guest"

    @property
    def is_guest(self) -> bool:
        return self.username is None


class RateCount(models.Model):
    """How often something was done in one window of time."""

    name = models.CharField(primary_key=True, max_length=100)
    count = models.PositiveIntegerField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.name
