"""What version 7 added to a campaign file, and version 4 to an adventure, works in the stored files."""

import pytest

from rolls.models import Kind
from tests.moves import fresh, play
from tests.prep.making import launch
from tests.prep.test_stored_files import FIXTURES, imported, stored
from tests.transfer.helpers import send_campaign

KEY, NOISE = "A key lies under the mat", "The dog wakes"


@pytest.fixture
def campaign(group):
    group.gm.campaign = send_campaign(group.gm, (FIXTURES / "campaign-v7.json").read_bytes()).campaign
    return group.gm.campaign


def test_a_grant_can_still_be_taken_back_with_what_was_spent(group, campaign):
    mira, climb = campaign.characters.get(name="Mira"), campaign.skills.get(name="Climb")
    assert mira.levels_unspent == 1
    before = mira.levels[climb.pk]
    play(group.gm, "take_back_growth", campaign.entries.get(kind=Kind.GROWTH, who="The party"))
    assert (fresh(mira).levels_unspent, mira.levels.get(climb.pk, 0)) == (0, before - 1)


def test_a_failures_text_still_waits_for_the_late_hero_point(campaign):
    assert campaign.entries.get(kind=Kind.HELD_CLUE).audience == "gm"
    assert not campaign.entries.filter(kind=Kind.CLUE).exists()


def test_the_project_the_absence_the_journal_and_the_picture_are_there(group, campaign):
    assert campaign.challenges.get(name="Mend the boat").daily_zone == "Europe/Oslo"
    assert len(campaign.characters.get(name="Tam").absences) == 1
    page = campaign.journal_pages.get()
    assert (page.text, page.versions.get().gm_only) == ("The gate is shut.", True)
    assert page.typed.get().text == "The gate is shut. %%Climb it%%"
    assert page.clippings.get().entry.picture == campaign.pictures.get()
    assert group.gm.get("picture", campaign.pictures.get())["Content-Type"] == "image/jpeg"


def test_an_adventures_scene_keeps_its_picture_its_texts_and_its_project(group):
    campaign = imported(group, stored("adventure-v4"))
    scene = campaign.scenes.get(name="A word alone")
    assert scene.picture == campaign.pictures.get()
    for cue in scene.cues.all()[1:]:
        launch(group, cue)
    assert campaign.calls.values_list("win_text", "lose_text").get() == (KEY, NOISE)
    assert campaign.challenges.get().is_daily
