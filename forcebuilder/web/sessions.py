from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse


class SessionMiddleware(middleware.SessionMiddleware):
    """Treats a session that can't be saved as a database error, where Django answers 400."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        try:
            return super().process_response(request, response)
        except SessionInterrupted as error:
            if request.session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME):
                raise DatabaseError("A new sign-in could not be saved.") from error
            # It was only being renewed, which can wait for the next request.
            return response
