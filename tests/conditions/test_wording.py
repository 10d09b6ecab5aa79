from tests.conditions.giving import give
from tests.moves import log


def test_the_log_says_each_condition_as_a_sentence(group):
    give(group, group.mira, pick="upper_hand")
    give(group, group.mira, group.tam, pick="stunned")
    assert "Mira has the upper hand" in log(group.ben)
    assert "Mira and Tam are stunned" in log(group.ben)
