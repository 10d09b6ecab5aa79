"""Forms filled with anything at all."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.models import new_id
from tests.counters.sheets import GOLD
from tests.moves import call, play, roll
from tests.secrets.probing import probe
from tests.secrets.world import World

ODD = st.one_of(
    st.integers(-3, 22).map(str),
    st.sampled_from(["", " ", "on", "-99", "99", "199", "32768", "9" * 20, "9" * 5000, "1e3", "1.5", "NaN"]),
    st.sampled_from(["٣", "²", "1_0", "\0", "[]", "all", "False", "d" * 300, "10000000d1000000", "100d1000"]),
    st.sampled_from(["+1d4", "-1d4+1", "11d4", "1d21", "1d0", "2d6kh1", "1d4*2"]),
    st.text(max_size=8),
)
FACES = st.lists(
    st.tuples(st.sampled_from(["face-1", "face-2", "face-3", "face-", "face-x", "face--1"]), ODD), max_size=4
)


def dialogs(w):
    """The table's forms: who fills each in, its address, and the least that it needs."""
    gm, ana, spot = w.gm, w.ana, w.skills["Spot"].pk
    terms = {"subject": spot, "target": 9, "observer_skill": spot, "observers": w.guard.pk}
    modes = ["check", "group", "contest", "sneak"]
    found = [
        (ana, ana.url("roll", w.mira, w.skills["Dagger" if w.campaign.ruleset == "2d8" else "Spot"]), {}),
        (gm, gm.url("roll", w.mira, w.attributes["Agility"]), {}),
        (ana, ana.url("answer", w.call, w.mira), {}),
        (gm, gm.url("answer", w.call, w.mira), {}),
        (ana, ana.url("attempt", w.challenge, w.mira, w.skills["Climb"]), {}),
        (ana, ana.url("free_roll", w.mira), {"formula": "2d6"}),
        (ana, ana.url("note"), {"text": "Hi"}),
        (ana, ana.url("cast", w.mira, w.spell), {"victims": w.tam.pk}),
        (gm, gm.url("apply_roll", w.applied), {"sort": "damage", "to": w.tam.pk}),
        (
            gm,
            gm.url("add_condition", w.mira),
            {"words": "Odd", "characters": w.mira.pk, "applies_to": "saves"},
        ),
        (ana, ana.url("change_counter", w.mira, GOLD.key), {"number": 1}),
        (gm, gm.url("correct", w.entry), {}),
        (gm, gm.url("edit_challenge", w.challenge), {"name": "Run", "skills": spot, "target": 9}),
    ]
    if w.campaign.ruleset == "2d8":
        modes += ["obstacle", "strength", "split"]
        play(gm, "start_fight")
        lock = call(w, "Spot", w.mira, mode="obstacle", target=30)
        initiative = play(w.ben, "declare", w.tam, actions=2)
        play(ana, "declare", w.mira, actions=3)
        hit = roll(w, ana, w.mira, "Sword")
        found += [
            (ana, ana.url("answer", lock, w.mira), {}),
            (gm, gm.url("declare", w.guard), {}),
            (gm, gm.url("start_fight"), {f"count-{w.guard.pk}": 1}),
            (ana, ana.url("attack", w.mira), {}),
            (ana, ana.url("change_health", w.mira), {"amount": 1}),
            (ana, ana.url("damage", w.mira, w.weapon, hit), {}),
            (gm, gm.url("damage", w.mira, w.weapon), {}),
            (gm, gm.url("correct", initiative), {}),
            (gm, gm.url("refill"), {"number": 3}),
            (gm, gm.url("tactics"), {"number": 3}),
        ]
    return found + [(gm, gm.url("new_call", mode), terms) for mode in modes]


def values_for(html):
    """For each field that a dialog shows: what it offers, or anything else."""
    offered = {}
    for field in BeautifulSoup(html, "html.parser").select("[name]"):
        usual = [field[name] for name in ("value", "min", "max") if field.has_attr(name)]
        offered.setdefault(field["name"], []).extend(usual or ["on"])
    return list(offered.items())


@pytest.mark.parametrize("ruleset", ["2d8", "d20"])
def test_any_form_is_played_or_refused_and_a_refusal_spends_nothing(db, ruleset):
    forms = [(*each, values_for(each[0].client.get(each[1]).text)) for each in dialogs(World(ruleset))]
    statuses = set()

    @settings(max_examples=12 * len(forms), suppress_health_check=list(HealthCheck))
    @given(st.integers(0, len(forms) - 1), st.sampled_from(["POST", "POST", "by hand", "GET"]), st.data())
    def fill_in(number, how, data):
        person, url, least, fields = forms[number]
        sent = {"key": new_id(), "all_fields": "on", **least}
        for place in data.draw(st.lists(st.integers(0, len(fields) - 1), max_size=4)):
            name, usual = fields[place]
            value = st.integers(0, len(usual) - 1).map(usual.__getitem__)
            sent[name] = data.draw(st.lists(value, min_size=1, max_size=2) | st.lists(ODD, max_size=2))
        if how == "by hand":
            sent |= {"hand": "on", **dict(data.draw(FACES))}
        if how == "GET":
            response = probe(person.client, "GET", url, sent | {"preview": "odds"})
        else:
            response = probe(person.client, "POST", url, sent)
        statuses.add(response.status_code)
        assert response.status_code in (200, 204, 400, 409, 422)
        assert response.status_code == 204 or not response.changed

    fill_in()
    assert statuses >= {200, 204, 409, 422}
