from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "forcebuilder.clubs"

    def ready(self) -> None:
        from forcebuilder.armoury import rule_sets
        from forcebuilder.clubs import house_rules

        rule_sets.provider(house_rules.offered_to)
