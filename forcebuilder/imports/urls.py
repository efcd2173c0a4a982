from django.urls import path

from forcebuilder.imports import views

app_name = "imports"
urlpatterns = [
    path("", views.import_list, name="import"),
    path("example.csv", views.example, {"ending": "csv"}, name="example-csv"),
    path("example.xlsx", views.example, {"ending": "xlsx"}, name="example-xlsx"),
]
