from django.urls import path

from . import views

urlpatterns = [
    path("as/<character_id>/condition/<name>/", views.condition, name="condition"),
    path("as/<character_id>/conditions/", views.conditions, name="conditions"),
    path("as/<character_id>/conditions/add/", views.add_condition, name="add_condition"),
    path("as/<character_id>/conditions/clear/", views.clear_condition, name="clear_condition"),
]
