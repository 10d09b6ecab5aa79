from django.urls import URLPattern, URLResolver, include, path

from . import choosing_views, counter_views, roster_views, views, weapon_views

_character = [
    path("", views.sheet, name="sheet"),
    path("notes/", views.sheet_notes, name="sheet_notes"),
    path("claim/", roster_views.claim_character, name="claim_character"),
    path("give-back/", roster_views.give_back_character, name="give_back_character"),
    path("retire/", roster_views.retire_character, {"retired": True}, name="retire_character"),
    path("restore/", roster_views.retire_character, {"retired": False}, name="restore_character"),
    path("duplicate/", roster_views.duplicate_character, name="duplicate_character"),
    path("recruit/", roster_views.recruit_npc, name="recruit_npc"),
    path("delete/", roster_views.delete_character, name="delete_character"),
    path("weapons/new/", weapon_views.edit_weapon, name="new_weapon"),
    path("weapons/<weapon_id>/", weapon_views.edit_weapon, name="weapon"),
    path("weapons/<weapon_id>/delete/", weapon_views.delete_weapon, name="delete_weapon"),
    path("counters/new/", counter_views.edit_counter, name="new_counter"),
    path("counters/<key>/", counter_views.edit_counter, name="counter"),
    path("counters/<key>/delete/", counter_views.delete_counter, name="delete_counter"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("characters/", roster_views.characters, name="characters"),
    path("characters/choose/", choosing_views.choose_character, name="choose_character"),
    path("characters/new/", views.new_character, name="new_character"),
    path("characters/new-npc/", views.new_npc, name="new_npc"),
    path("characters/<character_id>/", include(_character)),
]

urlpatterns = [
    path("c/<campaign_id>/", include(_campaign)),
]
