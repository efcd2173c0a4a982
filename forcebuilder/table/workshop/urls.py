from django.urls import path

from forcebuilder.table.pages import DESIGNERS
from forcebuilder.table.workshop import views

app_name = "workshop"
urlpatterns = [
    *(
        path(f"armoury/designs/new-{p.name}", views.new_design, {"page": p}, name=f"new-{p.name}")
        for p in DESIGNERS
    ),
    path("armoury/designs/<slug:key>/", views.saved_design, name="design"),
    path("armoury/designs/<slug:key>/copy", views.copy_design, name="copy"),
    *(
        path(f"forces/<slug:key>/design/{p.name}", views.army_design, {"page": p}, name=p.name)
        for p in DESIGNERS
    ),
]
