"""A spell on the table screen."""

from django.urls import reverse

from campaigns.models import Campaign
from tests.pages import soup, words


def test_the_screen_shows_the_spells_card_and_not_each_npcs_save(table, dice, client):
    Campaign.objects.filter(pk=table.campaign.pk).update(screen_token="a-screen")
    table.begin(dice, goblins=(5, 5, 5))
    table.cast(table.mira, "Fire", *table.goblins())
    screen = soup(client.get(reverse("screen", args=["a-screen"])))
    assert not screen.select(".kind-check")
    assert "Goblin 3" in words(screen.select_one(".kind-damage"))
