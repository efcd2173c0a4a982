from django.urls import path

from forcebuilder.armoury import designer, models
from forcebuilder.armoury.views import house_rules, items, shelves, troops

app_name = "armoury"
urlpatterns = [
    path("", shelves.armoury, name="armoury"),
    path("weapons/new", items.design, {"item_type": designer.WEAPON}, name="new-weapon"),
    path("weapons/<slug:key>/", items.design, {"item_type": designer.WEAPON}, name="weapon"),
    path("armour/new", items.design, {"item_type": designer.ARMOUR}, name="new-armour"),
    path("armour/<slug:key>/", items.design, {"item_type": designer.ARMOUR}, name="armour"),
    path("house-rules/new", house_rules.house_rules, name="new-house-rules"),
    path("house-rules/<slug:key>/", house_rules.house_rules, name="house-rules"),
    path("figures/<slug:key>/", troops.troops, {"model": models.SavedFigure}, name="figure"),
    path("squads/<slug:key>/", troops.troops, {"model": models.SavedSquad}, name="squad"),
    *(
        path(
            f"{model.SECTION}/<slug:key>/{view.__name__}",
            view,
            {"model": model},
            name=f"{view.__name__}-{model.SECTION}",
        )
        for model in models.DESIGNS
        for view in (shelves.delete, shelves.restore)
    ),
]
