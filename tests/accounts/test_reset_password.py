import re
from datetime import datetime, timedelta
from email import message_from_bytes, policy
from io import StringIO

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client

from forcebuilder.accounts.resets import reset_path
from tests.support.players import account, browser_of, limit, sign_in, signed_in_as
from tests.support.server import free_port

pytestmark = pytest.mark.django_db
NEW = "four blue chits"
PAGE = "/account/forgotten-password"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mail_port(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.EMAIL_URL = f"smtp://127.0.0.1:{settings.EMAIL_PORT}"
    settings.PUBLIC_URL = "https://lists.example"
    return settings.EMAIL_PORT


@pytest.fixture
def inbox(mail_port):
    """What a real SMTP server has been sent."""
    received = Inbox()
    server = Controller(received, hostname="127.0.0.1", port=mail_port, ready_timeout=60)
    server.start()
    yield received
    server.stop()


def test_a_mailed_link_sets_a_new_password_once(client, inbox):
    player = account("Åsa O'Neil & <隊>", "asa@example.org")
    elsewhere = browser_of(player)
    client.post(PAGE, {"email": "ASA@example.org"})
    [mail] = inbox
    assert mail["To"] == "asa@example.org"
    assert "You sign in as: Åsa O'Neil & <隊>" in mail.get_content()
    [path] = re.findall(r"https://lists\.example(/reset/\S+)", mail.get_content())

    assert client.get(path).status_code == 200
    assert client.post(path, {"new_password": "short"}).status_code == 422
    assert client.post(path, {"new_password": NEW}).status_code == 302
    assert (signed_in_as(client), signed_in_as(elsewhere)) == (player, None)
    assert Client().post(path, {"new_password": "another password"}).status_code == 404
    assert sign_in(Client(), player.username, NEW).status_code == 302


def test_the_reply_does_not_tell_who_has_an_account(client, inbox):
    response = client.post(PAGE, {"email": "nobody@example.org"}, follow=True)
    assert "If an account has the address" in response.text
    assert inbox == []


def test_one_address_cannot_be_flooded_with_mail(client, inbox, settings):
    limit(settings, "reset-mails", 2)
    account(email="asa@example.org")
    replies = [client.post(PAGE, {"email": "asa@example.org"}).status_code for _ in range(3)]
    assert (replies, len(inbox)) == ([302, 302, 429], 2)
    assert client.post(PAGE, {"email": "bob@example.org"}).status_code == 302


def test_a_mail_server_that_is_down_is_owned_up_to(client, mail_port):
    response = client.post(PAGE, {"email": "asa@example.org"})
    assert "could not be sent" in response.text
    assert 'value="asa@example.org"' in response.text


def test_without_mail_the_page_says_that_the_host_can(client, mailoutbox):
    account(email="asa@example.org")
    for response in (client.get(PAGE), client.post(PAGE, {"email": "asa@example.org"})):
        assert "reset_password NAME" in response.text
        assert "<form" not in response.text
    assert mailoutbox == []


def test_the_hosts_command_prints_a_working_link(client, guest, sample):
    player, printed = account("Åsa O'Neil"), StringIO()
    call_command("reset_password", "åsa", "o'neil", stdout=printed)
    client.post(re.search(r"/reset/\S+", printed.getvalue())[0], {"new_password": NEW})
    assert signed_in_as(client) == player
    assert player.forces.get() == sample


def test_the_command_suggests_a_name_that_was_mistyped():
    account("Kestrel")
    with pytest.raises(CommandError, match="did you mean Kestrel"):
        call_command("reset_password", "Kestral")


def test_a_link_works_for_its_own_account_alone(client):
    asa, bob = account(), account("Bob")
    assert client.get(reset_path(asa).replace(asa.key, bob.key)).status_code == 404


def test_a_link_lapses(client, monkeypatch):
    path = reset_path(account())
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(days=4))
    response = client.get(path)
    assert response.status_code == 404
    assert PAGE in response.text
