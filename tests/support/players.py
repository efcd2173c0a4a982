from django.contrib.auth import get_user
from django.test import Client

from forcebuilder.accounts.models import Player

PASSWORD = "three green chits"
# A rate limit's window that no test can outlast.
FOR_EVER = 10**9


def account(name="Åsa", email=""):
    player = Player(username=name, email=email)
    player.set_password(PASSWORD)
    player.save()
    return player


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def signed_in_as(client):
    """The player whom the site takes this browser for, if any."""
    user = get_user(client)
    return user if user.is_authenticated else None


def sign_in(client, name="Åsa", password=PASSWORD, query=""):
    return client.post(f"/account/sign-in{query}", {"username": name, "password": password})


def sign_up(client, name="Åsa", password=PASSWORD, query="", **more):
    return client.post(f"/account/sign-up{query}", {"username": name, "password": password, **more})


def limit(settings, name, most):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {name: (most, FOR_EVER)}
