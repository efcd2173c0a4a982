from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "forcebuilder.sharing"

    def ready(self) -> None:
        from forcebuilder.rosters.sources import share_link_finders
        from forcebuilder.sharing.links import link_to_print

        share_link_finders.append(link_to_print)
