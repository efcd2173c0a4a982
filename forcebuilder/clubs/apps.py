from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "forcebuilder.clubs"

    def ready(self) -> None:
        from forcebuilder.accounts.quotas import also_owned
        from forcebuilder.armoury import rule_sets
        from forcebuilder.clubs import house_rules, quotas
        from forcebuilder.clubs.nights import building
        from forcebuilder.forces import nights

        rule_sets.providers.append(house_rules.offered_to)
        nights.finders.append(building.coming_night)
        also_owned.append(quotas.owned_clubs)
