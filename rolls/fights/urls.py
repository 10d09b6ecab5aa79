from django.urls import path

from . import attack_views, views

urlpatterns = [
    path("fight/", views.start, name="start_fight"),
    path("fight/next/", views.next_round, name="next_round"),
    path("fight/back/", views.take_back_round, name="take_back_round"),
    path("fight/end/", views.end, name="end_fight"),
    path("fight/reopen/", views.reopen, name="reopen_fight"),
    path("fight/initiative/", views.declare_rest, name="declare_rest"),
    path("fight/marker/", views.move_marker, name="move_marker"),
    path("fight/damage/", attack_views.all_damage, name="all_damage"),
    path("as/<character_id>/fight/", views.fighter, name="fighter"),
    path("as/<character_id>/initiative/", views.declare, name="declare"),
    path("as/<character_id>/done/", views.finish_action, name="finish_action"),
    path("as/<character_id>/order/", views.move_fighter, name="move_fighter"),
    path("as/<character_id>/sight/", views.set_unseen, name="set_unseen"),
    path("as/<character_id>/leave/", views.take_out, name="take_out"),
    path("as/<character_id>/attack/", attack_views.attack, name="attack"),
    path("as/<character_id>/damage/<weapon_id>/", attack_views.damage, name="damage"),
    path("as/<character_id>/damage/<weapon_id>/<entry_id>/", attack_views.damage, name="damage"),
    path("log/<entry_id>/apply/", attack_views.apply_damage, name="apply_damage"),
    path("log/<entry_id>/no-damage/", attack_views.decline_damage, name="decline_damage"),
]
