from django.urls import URLPattern

app_name = "armoury"
urlpatterns: list[URLPattern] = []
