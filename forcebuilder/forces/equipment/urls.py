from django.urls import path

from forcebuilder.armoury import designer
from forcebuilder.forces.equipment import designing, house_rules, items

urlpatterns = [
    path("design/weapon", designing.design, {"craft": designer.WEAPON}, name="design-weapon"),
    path("design/armour", designing.design, {"craft": designer.ARMOUR}, name="design-armour"),
    path("equipment", items.equipment, name="equipment"),
    path("house-rules", house_rules.house_rules, name="house-rules"),
    path("house-rules/new", house_rules.new_house_rules, name="new-house-rules"),
]
