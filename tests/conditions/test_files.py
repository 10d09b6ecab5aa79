"""Conditions in campaign files."""

import json

import pytest

from tests.conditions.giving import BLESSING, give
from tests.transfer.helpers import exported, send_campaign


@pytest.mark.parametrize(
    ("section", "field", "value", "message"),
    [
        ("characters", "conditions", [{"rounds": 2}], "either a key or words"),
        ("characters", "conditions", [{"words": "Hexed", "colour": 2}], "a field that conditions lack"),
        ("characters", "conditions", [{"words": "Hexed", "applies_to": ["luck"]}], "$.applies_to"),
        ("characters", "conditions", [{"words": "Hexed", "modifier": "1d"}], "“characters”, row"),
        ("entries", "move", {"key": "cursed"}, "a condition that this ruleset lacks"),
    ],
)
def test_a_bad_condition_is_refused_with_its_reason(group, section, field, value, message):
    give(group, group.mira, **BLESSING)
    file = json.loads(exported(group.campaign))
    file[section][-1][field] = value
    result = send_campaign(group.gm, json.dumps(file))
    assert (result.status, result.campaign) == (422, None)
    assert message in result.text
