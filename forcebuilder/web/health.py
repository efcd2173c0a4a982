from django.db import connection


def check_database() -> None:
    """Raise a database error unless the site's database can be read and written. Changes no row."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        cursor.execute("UPDATE django_migrations SET app = app WHERE id < 0")
