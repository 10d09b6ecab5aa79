"""Every address that a member can post to, with the same request sent again as after a lost reply."""

from functools import partial

import pytest

from campaigns.models import Campaign, Character, new_id
from campaigns.support import throttle
from tests.moves import end_fight, fresh, play, start_fight, this_round
from tests.secrets.probing import rows, undone
from tests.secrets.test_access import D20_ONLY, RULES, form, forms_with_ids
from tests.secrets.world import World, routes


def stored():
    """Return all rows, but for the stamp that only tells a cache to read skills again."""
    tables = rows()
    for campaign in tables["Campaign"]:
        del campaign["catalog_stamp"]
    return tables


def requests_in(world, more):
    """Yield each request's name, address and fields, with what a page adds to say what it showed."""
    attributes = list(world.campaign.attributes.order_by("position"))
    place = attributes.index(world.attributes["Agility"])
    fields = {
        "raise_attribute": {"past": attributes[place - 1].pk},
        "lower_attribute": {"past": attributes[place + 1].pk},
        "change_health": {"amount": 2},
        "change_share": {"share": "double"},
        "clear_condition": {"name": "Blessed"},
    }
    queries = {"replace_invite": f"?ending={world.campaign.invite_token[-6:]}"}
    for route in routes():
        name = route.name
        if "POST" in RULES[name][1] and "campaign_id" in route.parameters and name not in D20_ONLY:
            yield name, world.url(route) + queries.get(name, ""), form() | more | fields.get(name, {})
    for name, args, ids, rest in forms_with_ids(world):
        yield name, world.gm.url(name, *args), {"key": new_id(), **ids, **rest}


def begin_fight(world):
    start_fight(world, {world.guard: 1})
    play(world.ana, "declare", world.mira)
    play(world.gm, "add_condition", world.mira, characters=world.mira.pk, words="Blessed")
    return {"round": this_round(), "actions": 1}


def fall_and_end_fight(world):
    Campaign.objects.update(house_rules={"dying": True})
    Character.objects.update(health=5)
    fields = begin_fight(world)
    play(world.ana, "change_health", world.mira, amount=9)
    end_fight(world)
    return fields | {"saves_seen": fresh(world.mira).death_saves}


@pytest.mark.parametrize(
    ("ruleset", "prepare", "some_that_work"),
    [
        ("2d8", lambda world: {}, "answer attempt launch_cue new_call void duplicate_character cast"),
        ("2d8", begin_fight, "declare_rest next_round change_health end_fight take_out clear_condition"),
        ("d20", fall_and_end_fight, "reopen_fight death_save apply_roll change_share step_counter rest"),
    ],
    ids=["outside a fight", "in a fight", "after a fight"],
)
def test_no_retry_changes_anything(db, ruleset, prepare, some_that_work):
    world, worked, repeated = World(ruleset), set(), []
    requests, before = list(requests_in(world, prepare(world))), stored()
    for name, url, data in requests:
        send = partial(world.gm.client.post, url, data, headers={"HX-Request": "true", "Tap-Id": new_id()})
        throttle.forget()
        with undone():
            if send().status_code >= 400 or (once := stored()) == before:
                continue
            worked.add(name)
            if send().status_code >= 500 or stored() != once:
                repeated.append(name)
    assert repeated == []
    assert set(some_that_work.split()) <= worked
