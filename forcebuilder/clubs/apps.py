from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "forcebuilder.clubs"

    def ready(self) -> None:
        from forcebuilder.accounts.quotas import also_owned
        from forcebuilder.armoury import rule_sets
        from forcebuilder.clubs import house_rules, quotas

        rule_sets.provider(house_rules.offered_to)
        also_owned.append(quotas.owned_clubs)
