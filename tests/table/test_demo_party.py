"""The demo's party, as its GM first sees it."""

import re

from django.urls import reverse

from campaigns.models import Campaign
from rolls.demo import create_demo
from rolls.models import Scene
from tests.moves import text


def test_nobody_in_the_demo_is_over_the_points_guide(db, client):
    client.post(dict(create_demo())["Demo GM"])
    for campaign in Campaign.objects.all():
        page = text(client.get(campaign.get_absolute_url()))
        assert "Improve the party" in page
        assert re.findall(r"\d+ (?:point|level)s? over", page) == []


def test_the_demo_asks_nobody_for_a_check_that_they_cannot_pass(db, client):
    for _, link in create_demo():
        client.logout()
        client.post(link)
        for campaign in Campaign.objects.all():
            page = text(client.get(campaign.get_absolute_url()))
            assert "The bell tower" in page
            assert re.findall(r".{40}\b0%.{20}", page) == []
    for scene in Scene.objects.all():
        client.force_login(scene.campaign.members.get(name="Demo GM").user)
        page = text(client.get(reverse("scene", args=[scene.campaign_id, scene.pk])))
        assert scene.name in page
        assert re.findall(r".{40}\b0%.{20}", page) == []
