from django.apps import AppConfig


class PicturesConfig(AppConfig):
    name = "forcebuilder.pictures"

    def ready(self) -> None:
        from forcebuilder.accounts.quotas import also_owned
        from forcebuilder.pictures.store import held_by

        also_owned.append(held_by)
