from rolls.play.conditions import held
from tests.moves import fresh, play

BLESSING = {"words": "Blessed", "usual_modifier": "+1d4", "applies_to": ["attacks", "saves"]}


def give(group, *characters, **data):
    return play(group.gm, "add_condition", characters[0], characters=[each.pk for each in characters], **data)


def names(character):
    return [each.name for each in held(fresh(character))]
