"""Every URL, with every method, as everyone."""

import pytest
from django.test import Client

from campaigns.models import Campaign, User, new_id
from tests.group import Person
from tests.secrets.probing import probe
from tests.secrets.world import World, routes

GM = {"gm"}
# Ana plays the character in the URL.
HER_AND_GM = GM | {"ana"}
MEMBERS = HER_AND_GM | {"ben"}
OWNER = {"owner"}
HOSTS = GM | OWNER | {"other gm"}
SIGNED_IN = MEMBERS | HOSTS | {"outsider", "removed"}
ANYONE = SIGNED_IN | {"anonymous", "screen"}

GET, POST, BOTH = ("GET",), ("POST",), ("GET", "POST")
WHO_MAY = [
    (ANYONE, GET, "healthz manifest screen screen_stream"),
    # The picture is posted.
    (ANYONE, GET, "screen_picture"),
    (MEMBERS, GET, "picture enlarge_picture"),
    (GM, POST, "choose_picture remove_picture"),
    (ANYONE, BOTH, "sign_in join"),
    (ANYONE, POST, "ask_for_seat"),
    # The link is an invite to become a GM.
    (ANYONE - HOSTS, BOTH, "link"),
    (SIGNED_IN, GET, "home"),
    (SIGNED_IN, BOTH, "account sign_out"),
    (HOSTS, BOTH, "new_campaign import_campaign"),
    (HOSTS, POST, "pick_address"),
    (OWNER, GET, "hosts download_backup"),
    (OWNER, POST, "invite_host cancel_host_invite stop_hosting"),
    (MEMBERS, GET, "table log long_list entry stream party rules characters"),
    (MEMBERS, GET, "history history_csv statistics sessions recap session_markdown challenge_story"),
    (MEMBERS, GET, "session_chat last_time receipts"),
    (MEMBERS, GET, "journal journal_page"),
    (MEMBERS, BOTH, "new_page edit_page page_version add_card"),
    (MEMBERS, POST, "delete_page restore_page remove_card"),
    (GM, POST, "erase_page"),
    (GM, POST, "merge_session delete_session"),
    (MEMBERS, BOTH, "note free_roll choose_character new_character own_seat own_seat_request"),
    (MEMBERS, POST, "claim_character leave_campaign decline_primer close_last_time"),
    (HER_AND_GM, GET, "pad challenge_for"),
    (HER_AND_GM, GET, "character"),
    (HER_AND_GM, BOTH, "sheet_notes"),
    (HER_AND_GM, BOTH, "new_counter counter change_counter"),
    (HER_AND_GM, POST, "delete_counter step_counter"),
    (GM, BOTH, "rest grant"),
    (HER_AND_GM, BOTH, "spend_grants"),
    (GM, POST, "take_back_growth"),
    (HER_AND_GM, BOTH, "roll answer attempt declare damage sheet new_weapon weapon edit_note"),
    (
        HER_AND_GM,
        POST,
        "help roll_strength lead late_hero condition delete_weapon retire_character restore_character",
    ),
    (HER_AND_GM, POST, "delete_note give_back_character"),
    (HER_AND_GM, POST, "decline_hero share_clue take_back_clue"),
    (GM, POST, "show_held_clue"),
    (HER_AND_GM, POST, "accept_loss pass_turn take_back"),
    (HER_AND_GM, BOTH, "help_challenge propose_skill"),
    (GM, BOTH, "hide run_again allow_skill award"),
    (GM, POST, "decline_skill next_turn win_challenge lose_challenge"),
    (GM, POST, "reveal_rolls"),
    (GM, GET, "fighter"),
    (GM, BOTH, "start_fight"),
    (GM, POST, "next_round take_back_round end_fight move_marker set_unseen take_out"),
    (GM, POST, "all_damage apply_damage mark_down put_back_health"),
    (HER_AND_GM, BOTH, "attack change_health"),
    (HER_AND_GM, POST, "finish_action decline_damage take_back_health"),
    (HER_AND_GM, BOTH, "cast apply_roll"),
    (HER_AND_GM, POST, "death_save away"),
    (GM, GET, "conditions"),
    (GM, BOTH, "add_condition"),
    (GM, POST, "clear_condition change_share move_fighter reopen_fight"),
    (GM, GET, "odds members skills files paste_stat_blocks export_campaign export_table"),
    (GM, BOTH, "new_call new_challenge edit_challenge correct refill tactics session_dialog edit_session"),
    (GM, BOTH, "manage delete_campaign house_rules screen_settings member remove_member"),
    (GM, BOTH, "new_npc delete_character new_skill skill skill_group delete_skill"),
    (GM, BOTH, "attributes attribute delete_attribute"),
    (
        GM,
        POST,
        "roll_rest reveal_call reset_obstacle cancel_call repeat_call close_challenge",
    ),
    (GM, POST, "void reveal hero_points import_table archive_campaign restore_campaign"),
    (GM, POST, "replace_invite seat_link cancel_seat_link promote_member demote_member"),
    (GM, POST, "allow_seat_request decline_seat_request"),
    (GM, POST, "declare_rest duplicate_character retire_skill restore_skill let_try excuse"),
    (GM, POST, "raise_attribute lower_attribute recruit_npc"),
    (GM, GET, "prep scene scene_list scene_to_check export_adventure"),
    (GM, BOTH, "new_scene edit_scene scene_cast move_scene new_cue edit_cue place_cue"),
    (GM, BOTH, "import_adventure copy_campaign"),
    (GM, POST, "delete_scene pick_scene leave_scene read_aloud take_back_text"),
    (GM, POST, "move_cue delete_cue launch_cue keep_challenge"),
]
RULES = {name: (who, methods) for who, methods, names in WHO_MAY for name in names.split()}
D20_ONLY = {"lead"}
# Shutting people out must not need the campaign brought back first.
WHILE_ARCHIVED = {
    *("archive_campaign", "restore_campaign", "delete_campaign", "screen_settings", "replace_invite"),
    *("seat_link", "cancel_seat_link", "promote_member", "demote_member", "remove_member", "leave_campaign"),
    *("own_seat_request", "copy_campaign"),
}

LEAD_TO_THEIR_LIST = {
    *("claim_character", "give_back_character", "delete_character", "delete_skill", "delete_attribute"),
    *("delete_scene", "erase_page", "remove_card", "delete_session"),
}


def form():
    """Enough for most views to act on, so that a missing guard shows as a changed row."""
    return {
        "key": new_id(),
        "name": "Odd",
        "title": "Odd",
        "text": "Hi",
        "formula": "d6",
        "number": 3,
        "action": "revoke",
        "at": 1,
    }


def is_refusal(response):
    signing_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
    return signing_in or response.status_code in (403, 404, 405)


def cast(world, elsewhere):
    owner, screen = Person(elsewhere.campaign, "Olga", seated=False), Client()
    User.objects.filter(pk=owner.user.pk).update(is_owner=True, can_host=True)
    assert screen.get(f"/screen/{world.campaign.screen_token}/").status_code == 200
    people = {name: getattr(world, name) for name in ("gm", "ana", "ben", "outsider", "removed")}
    people |= {"other gm": elsewhere.gm, "owner": owner}
    return {name: person.client for name, person in people.items()} | {
        "anonymous": Client(),
        "screen": screen,
    }


def test_the_table_of_who_may_lists_every_url():
    assert {route.name for route in routes()} == RULES.keys()


@pytest.mark.parametrize("ruleset", ["2d8", "d20"])
def test_only_those_in_the_table_get_in_and_a_refusal_changes_nothing(elsewhere, ruleset):
    world = World(ruleset)
    clients, wrong = cast(world, elsewhere), []
    for route in (each for each in routes() if (each.name in D20_ONLY) == (ruleset == "d20")):
        who, methods = RULES[route.name]
        if route.name == "free_roll" and "character_id" in route.parameters:
            who = HER_AND_GM
        url = world.url(route)
        tries = [(name, method) for name in clients for method in methods]
        tries += [(min(who), method) for method in {"GET", "POST", "PUT", "PATCH", "DELETE"} - {*methods}]
        for name, method in tries:
            response = probe(clients[name], method, url, form() if method == "POST" else None)
            allowed = name in who and method in methods
            harm = response.changed and not (allowed and method == "POST")
            if is_refusal(response) == allowed or harm or response.status_code >= 500:
                wrong.append((route.name, method, name, response.status_code, response.changed))
    assert wrong == []


def test_an_id_from_another_campaign_is_unknown_wherever_it_stands_in_a_url(world, elsewhere):
    wrong = []
    for route in (each for each in routes() if each.name not in D20_ONLY):
        for parameter in world.ids.keys() & route.parameters:
            for method in RULES[route.name][1]:
                data = form() if method == "POST" else None
                foreign, unknown = (
                    probe(world.gm.client, method, world.url(route, **{parameter: pk}), data)
                    for pk in (elsewhere.ids[parameter], new_id())
                )
                # These answer with the reason why the move can't be made.
                explained = dict.fromkeys(["answer", "attempt", "allow_skill", "decline_skill"], 409)
                explained |= dict.fromkeys(["allow_seat_request", "decline_seat_request"], 409)
                explained |= dict.fromkeys(["damage", "cast"], 409)
                # These take what they can't find for deleted, as a retry would find it.
                explained |= {"delete_weapon": 200, "delete_cue": 204}
                explained |= dict.fromkeys(LEAD_TO_THEIR_LIST, 302)
                refused = (404, explained.get(route.name))
                status = foreign.status_code
                if status not in refused or status != unknown.status_code or foreign.changed:
                    wrong.append((route.name, method, parameter, status, foreign.changed))
    assert wrong == []


def forms_with_ids(w):
    """Each form that takes ids, rightly filled in: its URL's name and arguments, its ids, and the rest."""
    spot, climb, sword = (w.skills[name].pk for name in ("Spot", "Climb", "Sword"))
    strength, agility = (w.attributes[name].pk for name in ("Strength", "Agility"))
    sneak = {"subject": climb, "who": w.mira.pk, "observer_skill": spot, "observers": w.guard.pk}
    named = {"name": "Odd"}
    return [
        ("new_call", ["sneak"], sneak, {}),
        ("new_call", ["check"], {"subject": agility}, {}),
        ("new_call", ["strength"], {"challenge": w.challenge.pk}, {"target": 9}),
        ("new_challenge", [], {"skills": spot, "who": w.mira.pk}, named | {"target": 9}),
        ("new_cue", [w.scene, "sneak"], sneak, {}),
        ("place_cue", [w.cue], {"scene": w.scene.pk}, {"copy": "on"}),
        ("roll", [w.mira, w.skills["Dagger"]], {"related": sword}, {}),
        ("sheet", [w.mira], {"player_id": w.ben.member.pk}, named),
        ("new_character", [], {"player_id": w.ben.member.pk}, named),
        ("new_weapon", [w.mira], {"skill_id": sword}, named | {"kind": "melee", "formula": "1d6"}),
        ("cast", [w.mira, w.spell], {"victims": w.tam.pk}, {}),
        ("apply_roll", [w.applied], {"to": w.tam.pk}, {"sort": "healing"}),
        ("add_condition", [w.mira], {"characters": w.tam.pk}, {"words": "Odd"}),
        ("new_skill", [], {"primary_id": strength, "secondary_id": agility}, named),
        ("skill_group", [], {"skills": spot}, named),
    ]


def test_an_id_from_another_campaign_is_refused_in_every_form_field(world, elsewhere):
    for (name, args, ids, rest), other in zip(forms_with_ids(world), forms_with_ids(elsewhere), strict=True):
        url, data = world.gm.url(name, *args), {"key": new_id(), **ids, **rest}
        assert probe(world.gm.client, "POST", url, data).changed, name
        for field, foreign in other[2].items():
            response = probe(world.gm.client, "POST", url, data | {field: foreign})
            assert (response.status_code, response.changed) == (422, False), (name, field)


def test_a_key_that_is_another_campaigns_id_takes_nothing_over(world, elsewhere):
    terms = {"name": "Odd", "subject": world.ids["skill_id"], "skills": world.ids["skill_id"], "target": 9}
    for url, taken in [
        (world.gm.url("new_call", "check"), elsewhere.call),
        (world.gm.url("repeat_call", world.call), elsewhere.call),
        (world.gm.url("new_challenge"), elsewhere.challenge),
    ]:
        response = probe(world.gm.client, "POST", url, terms | {"key": taken.pk})
        assert (response.status_code, response.changed) == (409, False), url


def test_an_archived_campaign_can_be_read_but_not_changed(world):
    Campaign.objects.update(archived=True)
    wrong = []
    for route in (each for each in routes() if "campaign_id" in each.parameters):
        if "POST" in RULES[route.name][1]:
            response = probe(world.gm.client, "POST", world.url(route), form())
            right = (response.status_code == 403 and not response.changed) != (route.name in WHILE_ARCHIVED)
        else:
            readable = (409,) if route.name == "fighter" else (200, 302)
            right = probe(world.gm.client, "GET", world.url(route)).status_code in readable
        wrong += [] if right else [route.name]
    assert wrong == []
    assert not probe(Client(), "POST", f"/join/{world.campaign.invite_token}/", form()).changed


def test_no_post_works_without_its_csrf_token_or_from_another_site(world):
    client, token = Client(enforce_csrf_checks=True), "a" * 32
    client.cookies = world.gm.client.cookies
    client.cookies["csrftoken"] = token
    assert probe(client, "POST", world.gm.url("note"), form(), headers={"X-CSRFToken": token}).changed
    for route in routes():
        for headers in ({}, {"X-CSRFToken": token, "Origin": "http://elsewhere.example"}):
            response = probe(client, "POST", world.url(route), form(), headers=headers)
            assert (response.status_code, response.changed) == (403, False), route
            assert "out of date" in response.text, route


def test_a_token_opens_only_its_own_door(world):
    tokens = {"screen": world.campaign.screen_token, "join": world.campaign.invite_token, "link": world.link}
    for door in tokens:
        for name, token in tokens.items():
            assert Client().get(f"/{door}/{token}/").status_code == (200 if name == door else 404)
