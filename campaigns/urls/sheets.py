"""Campaigns, with their settings, characters and skills."""

from django.urls import URLPattern, URLResolver, include, path

from campaigns.manage import home_views as home
from campaigns.manage import views as settings
from campaigns.sheets import roster_views as characters
from campaigns.sheets import views as sheets
from campaigns.sheets import weapon_views as weapons
from campaigns.skills import attribute_views as attributes
from campaigns.skills import views as skills

_character = [
    path("", sheets.sheet, name="sheet"),
    path("notes/", sheets.sheet_notes, name="sheet_notes"),
    path("claim/", characters.claim_character, name="claim_character"),
    path("give-back/", characters.give_back_character, name="give_back_character"),
    path("retire/", characters.retire_character, {"retired": True}, name="retire_character"),
    path("restore/", characters.retire_character, {"retired": False}, name="restore_character"),
    path("duplicate/", characters.duplicate_character, name="duplicate_character"),
    path("recruit/", characters.recruit_npc, name="recruit_npc"),
    path("delete/", characters.delete_character, name="delete_character"),
    path("weapons/new/", weapons.edit_weapon, name="new_weapon"),
    path("weapons/<weapon_id>/", weapons.edit_weapon, name="weapon"),
    path("weapons/<weapon_id>/delete/", weapons.delete_weapon, name="delete_weapon"),
]

_skill = [
    path("", skills.edit_skill, name="skill"),
    path("retire/", skills.retire_skill, {"retired": True}, name="retire_skill"),
    path("restore/", skills.retire_skill, {"retired": False}, name="restore_skill"),
    path("delete/", skills.delete_skill, name="delete_skill"),
]

_attribute = [
    path("", attributes.edit_attribute, name="attribute"),
    path("up/", attributes.move_attribute, {"places": -1}, name="raise_attribute"),
    path("down/", attributes.move_attribute, {"places": 1}, name="lower_attribute"),
    path("delete/", attributes.delete_attribute, name="delete_attribute"),
]

_campaign: list[URLPattern | URLResolver] = [
    path("manage/", settings.manage, name="manage"),
    path("archive/", settings.archive, {"archived": True}, name="archive_campaign"),
    path("restore/", settings.archive, {"archived": False}, name="restore_campaign"),
    path("delete/", settings.delete_campaign, name="delete_campaign"),
    path("characters/", characters.characters, name="characters"),
    path("characters/choose/", characters.choose_character, name="choose_character"),
    path("characters/new/", sheets.new_character, name="new_character"),
    path("characters/new-npc/", sheets.new_npc, name="new_npc"),
    path("characters/<character_id>/", include(_character)),
    path("skills/", skills.skills, name="skills"),
    path("skills/new/", skills.edit_skill, name="new_skill"),
    path("skills/group/", skills.edit_group, name="skill_group"),
    path("skills/<skill_id>/", include(_skill)),
    path("attributes/", attributes.attributes, name="attributes"),
    path("attributes/<attribute_id>/", include(_attribute)),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.new_campaign, name="new_campaign"),
    path("c/<campaign_id>/", include(_campaign)),
]
