from tests.reference.pages import matrix, soup


def chart(group, subject, **query):
    return matrix(group.gm.get("odds", subject=(group.skills | group.attributes)[subject].pk, **query))


def test_gives_each_characters_chance_at_each_difficulty(group):
    chances = chart(group, "Spot")
    assert chances["11"] == {"Mira": "56.3%", "Tam": "95.3%"}
    assert chances["21"] == {"Mira": "0%", "Tam": "15.6%"}


def test_takes_attributes_and_npcs(group):
    assert chart(group, "Strength")["11"]["Tam"] == "56.3%"
    assert chart(group, "Spot", show="npcs")["11"] == {"Guard": "56.3%"}


def test_counts_related_skills_and_says_who_cannot_try(group):
    assert chart(group, "Dagger")["9"] == {"Mira": "62.5%", "Tam": "–"}
    assert "Dagger needs training." in group.gm.get("odds", subject=group.skills["Dagger"].pk).text


def test_counts_conditions_and_tactics(group):
    group.mira.conditions = ["exhausted"]
    group.mira.save()
    group.campaign.party_modifier = 2
    group.campaign.save()
    assert chart(group, "Spot")["9"]["Mira"] == "50%"


def test_d20(d20_group):
    assert chart(d20_group, "Climb")["10"] == {"Mira": "75%", "Tam": "20%"}


def test_asks_for_a_skill_first(group):
    assert "Choose a skill" in soup(group.gm.get("odds")).select_one(".empty").text


def test_refuses_another_campaigns_skill(group, d20_group):
    page = soup(group.gm.get("odds", subject=d20_group.skills["Spot"].pk))
    assert "not one of this campaign's" in page.text
    assert not page.select(".matrix")


def test_is_for_the_gm(group):
    assert group.ana.get("odds").status_code == 403
    assert group.outsider.get("odds").status_code == 404
    assert group.gm.url("odds") in group.gm.get("party").text
    assert group.gm.url("odds") not in group.ana.get("party").text
