"""A deletion that is sent again, after a lost reply, ends where its first try ended."""

import pytest

from campaigns.models import Attribute, new_id
from rolls.models import JournalPage
from tests.moves import play, roll
from tests.prep.making import prepare_call, scene
from tests.sessions.story import end


def session(group):
    roll(group, group.ana, group.mira, "Climb")
    return end(group)


def page(group):
    return JournalPage.objects.create(campaign=group.campaign, title="Suspects", deleted=True)


ROWS = {
    "delete_character": lambda g: [g.guard],
    "delete_skill": lambda g: [g.skills["Climb"]],
    "delete_attribute": lambda g: [Attribute.objects.create(campaign=g.campaign, name="Luck", position=9)],
    "delete_weapon": lambda g: [g.mira, g.mira.weapons.create(name="Sabre", formula="1d6")],
    "delete_scene": lambda g: [scene(g)],
    "delete_cue": lambda g: [prepare_call(g, scene(g), "Spot")],
    "erase_page": lambda g: [page(g)],
    "delete_session": lambda g: [session(g)],
}


def ends_of_two_tries(person, name, *rows, **data):
    url = person.url(name, *rows)
    # Pages send the deletions that have a page of their own as plain forms.
    headers = {} if name.endswith(("character", "skill", "attribute")) else {"HX-Request": "true"}
    replies = [person.client.post(url, data, headers=headers) for _ in range(2)]
    assert replies[0].status_code < 400
    return [(each.status_code, each.get("Location"), each.get("HX-Redirect")) for each in replies]


@pytest.mark.parametrize("name", ROWS)
def test_deleting_twice(group, name):
    *_, row = rows = ROWS[name](group)
    first, again = ends_of_two_tries(group.gm, name, *rows)
    assert first == again
    assert not type(row).objects.filter(pk=row.pk).exists()


def test_merging_a_session_twice(group):
    earlier, later = session(group), session(group)
    first, again = ends_of_two_tries(group.gm, "merge_session", later, into=earlier.pk)
    assert first == again == (200, None, group.gm.url("recap", earlier))


def test_giving_back_a_character_that_the_first_try_deleted_while_playing_another(group):
    assert group.ana.post("give_back_character", new_id()).url == group.ana.url("characters")


def test_taking_a_card_off_a_journal_page_after_the_gm_has_hidden_it(group):
    spot = roll(group, group.ana, group.mira, "Spot")
    group.ana.post("add_card", spot)
    clues = JournalPage.objects.get()
    play(group.gm, "hide", spot)
    for _ in range(2):
        assert group.ben.post("remove_card", clues, spot).url == group.ben.url("journal_page", clues)
    assert not clues.clippings.exists()
