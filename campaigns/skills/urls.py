from django.urls import URLPattern, URLResolver, include, path

from . import attribute_views, views

_skill = [
    path("", views.edit_skill, name="skill"),
    path("retire/", views.retire_skill, {"retired": True}, name="retire_skill"),
    path("restore/", views.retire_skill, {"retired": False}, name="restore_skill"),
    path("delete/", views.delete_skill, name="delete_skill"),
]

_attribute = [
    path("", attribute_views.edit_attribute, name="attribute"),
    path("up/", attribute_views.move_attribute, {"places": -1}, name="raise_attribute"),
    path("down/", attribute_views.move_attribute, {"places": 1}, name="lower_attribute"),
    path("delete/", attribute_views.delete_attribute, name="delete_attribute"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("skills/", views.skills, name="skills"),
    path("skills/new/", views.edit_skill, name="new_skill"),
    path("skills/group/", views.edit_group, name="skill_group"),
    path("skills/<skill_id>/", include(_skill)),
    path("attributes/", attribute_views.attributes, name="attributes"),
    path("attributes/<attribute_id>/", include(_attribute)),
]

urlpatterns = [
    path("c/<campaign_id>/", include(_campaign)),
]
