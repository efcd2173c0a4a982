from django.conf import settings

YEAR = 365 * 24 * 3600


def test_a_guests_cookie_lasts_a_year_from_their_last_visit(client, guest):
    session = client.session
    session["renewed"] = "2001-01-01"
    session.save()
    assert client.get("/account/").cookies[settings.SESSION_COOKIE_NAME]["max-age"] == YEAR
    assert settings.SESSION_COOKIE_NAME not in client.get("/account/").cookies
