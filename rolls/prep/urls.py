from django.urls import include, path

from . import cue_views, picture_views, table_views, views

_of_a_scene = [
    path("", views.scene, name="scene"),
    path("edit/", views.edit, name="edit_scene"),
    path("to-check/", views.to_check, name="scene_to_check"),
    path("cast/", views.cast, name="scene_cast"),
    path("picture/", picture_views.choose, name="choose_picture"),
    path("picture/remove/", picture_views.remove, name="remove_picture"),
    path("move/", views.move, name="move_scene"),
    path("delete/", views.delete, name="delete_scene"),
    path("add/<what>/", cue_views.new, name="new_cue"),
    path("pick/", table_views.pick, name="pick_scene"),
    path("read/", table_views.read_aloud, name="read_aloud"),
    path("take-back/", table_views.take_back_text, name="take_back_text"),
]
_of_a_cue = [
    path("as/<what>/", cue_views.edit, name="edit_cue"),
    path("place/", cue_views.place, name="place_cue"),
    path("move/", cue_views.move, name="move_cue"),
    path("delete/", cue_views.delete, name="delete_cue"),
    path("launch/", table_views.launch, name="launch_cue"),
]
urlpatterns = [
    path("prep/", views.prep, name="prep"),
    path("prep/new/", views.edit, name="new_scene"),
    path("prep/keep/", cue_views.keep, name="keep_challenge"),
    path("prep/scenes/", table_views.scenes, name="scene_list"),
    path("prep/no-scene/", table_views.pick, name="leave_scene"),
    path("prep/scenes/<scene_id>/", include(_of_a_scene)),
    path("prep/cues/<cue_id>/", include(_of_a_cue)),
]
