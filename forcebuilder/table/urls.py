from django.urls import path

from forcebuilder.table import views
from forcebuilder.table.pages import DESIGNERS, SHEETS, TOOLS
from forcebuilder.table.workshop import views as workshop

app_name = "table"
urlpatterns = [
    path("", views.index, name="index"),
    *(path(f"{p.name}/", views.tool, {"page": p}, name=p.name) for p in TOOLS),
    *(path(f"{p.name}/", workshop.designer, {"page": p}, name=p.name) for p in DESIGNERS),
    *(path(f"{p.name}/card", views.card, {"page": p}, name=f"{p.name}-card") for p in DESIGNERS),
    *(
        path(f"sheets/{s.name}", views.reference_sheet, {"sheet": s}, name=f"{s.name}-sheet")
        for s in SHEETS
    ),
]
