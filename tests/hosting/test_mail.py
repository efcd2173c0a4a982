"""The mail address as hosts write it, against a real mail server."""

from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.mail import EmailMessage

from forcebuilder import environment
from forcebuilder.hosting.smtp import EmailBackend
from tests.support.server import free_port

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def check_password(server, session, envelope, mechanism, given):
    right = (given.login.decode(), given.password.decode()) == ("åsa", "£5+tax")
    return AuthResult(success=right, handled=False)


@pytest.fixture(params=["LOGIN", "PLAIN"], ids=lambda left_out: f"without {left_out}")
def send(request, tmp_path):
    inbox, port = Inbox(), free_port()
    options = {"authenticator": check_password, "auth_exclude_mechanism": [request.param]}
    server = Controller(
        inbox, "127.0.0.1", port, ready_timeout=60, auth_require_tls=False, **options
    )

    def send(password, sender):
        url = f"smtp://åsa:{password}@127.0.0.1:{port}?from={sender}"
        variables = {"FORCEBUILDER_DATA": str(tmp_path), "FORCEBUILDER_EMAIL_URL": url}
        mail = environment.read({}, variables).mail
        with EmailBackend(mail.host, mail.port, mail.user, mail.password) as backend:
            backend.send_messages([EmailMessage("Hello", "", mail.sender, ["ann@example.org"])])
        [address] = inbox.pop()["From"].addresses
        return address.display_name, address.addr_spec

    server.start()
    yield send
    server.stop()


def test_signs_in_a_password_or_a_sender_arrive_as_they_were_typed(send):
    for name in ("Kestrels, Leeds", "Dice & Dragons", "St. Åsa's (C++), 隊"):
        assert send("£5+tax", f"{name} <lists+club@example.org>") == (
            name,
            "lists+club@example.org",
        )
    assert send("%C2%A35%2Btax", "%22A,%20B%22%20%3Ca@example.org%3E") == ("A, B", "a@example.org")


def test_a_wrong_password_is_an_error_that_the_page_can_report(send):
    with pytest.raises(OSError, match="535"):
        send("£6", "lists@example.org")
