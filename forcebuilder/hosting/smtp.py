"""Django's mail backend, for a user name or password that is not all ASCII."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp


class _Utf8Login(smtplib.SMTP):
    """Mail servers take credentials as UTF-8 (RFC 4616), but smtplib can only send ASCII."""

    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            mechanism, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            mechanism, answers = "LOGIN", [user, password]
        code, reply = self.docmd("AUTH", mechanism)
        while code == 334 and answers:
            code, reply = self.docmd(b64encode(answers.pop(0).encode()).decode())
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _Utf8LoginOverSsl(_Utf8Login, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _Utf8LoginOverSsl if self.use_ssl else _Utf8Login
