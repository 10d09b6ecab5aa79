"""A prompt for a save that a condition makes its roller fail."""

import pytest

from campaigns.models import Attribute
from tests.moves import board, play


@pytest.mark.parametrize("condition", ["paralysed", "stunned", "unconscious"])
def test_the_prompt_names_the_cause_and_gives_no_chance(d20_table, condition):
    table = d20_table
    dexterity = table.campaign.attributes.get(role=Attribute.Role.DEXTERITY)
    table.goblin.weapons.filter(name="Hex").update(save_attribute=dexterity)
    play(table.gm, "condition", table.tam, condition)
    table.cast(table.goblin, "Hex", table.tam, table.mira, audience="everyone")
    assert f"{condition.capitalize()}: this save fails whatever is rolled." in board(table.ben)
    assert f"Roll {dexterity} 0%" in board(table.ben)
    # An NPC's target is hidden, so whoever can still make the save is told no chance.
    assert f"Roll {dexterity} +3" in board(table.ana)
    assert "whatever is rolled" not in board(table.ana)
