from django.apps import AppConfig


class SharingConfig(AppConfig):
    name = "forcebuilder.sharing"

    def ready(self) -> None:
        from forcebuilder.rosters.sources import share_link_finders
        from forcebuilder.sharing.links import link_to_print

        if link_to_print not in share_link_finders:
            share_link_finders.append(link_to_print)
