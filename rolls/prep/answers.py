"""What a filled-in form said, as a cue stores it.

Each field has a string if it was typed or ticked, and a list if it was picked from choices. Rows are named by
id, in such a list or at the end of a field's name, so renaming one changes nothing.
"""

import re
from collections.abc import Callable, Container

from django import forms
from django.http import QueryDict

from rolls.play.forms.casting import PARTY
from rolls.play.scene import Preparing

Answers = dict[str, str | list[str]]

# In an adventure, it stands for a character of the group that the cue was made for.
STRANGER = "stranger"
_OPTIONAL_SKILL, _ITS_TARGET = "or_skill_", "or_target_"
_ID = re.compile(r"(?:^|[-_])([0-9a-f]{16})\Z")


def answers_of(form: forms.Form) -> Answers:
    """Take the answers out of a valid form, which has ignored anything else that was sent."""
    answers: Answers = {}
    for name, field in form.fields.items():
        value = form.cleaned_data[name]
        if isinstance(field, forms.MultipleChoiceField):
            answers[name] = list(dict.fromkeys(value))
        elif isinstance(field, forms.ChoiceField):
            answers[name] = [form.data[name]] if form.data.get(name) else []
        elif isinstance(field, forms.BooleanField):
            # Some clean to 0 or 1, and a tick box reads "0" as ticked.
            answers[name] = "on" if value else ""
        elif value is not None:
            answers[name] = str(value)
    return {name: value for name, value in answers.items() if value}


def as_data(answers: Answers) -> QueryDict:
    """Give the answers as the form's dialog would send them."""
    data = QueryDict("all_fields=on", mutable=True)
    for name, value in answers.items():
        data.setlist(name, value if isinstance(value, list) else [value])
    return data


def picks(answers: Answers) -> list[str]:
    return [pick for value in answers.values() if isinstance(value, list) for pick in value]


def ids_in(answers: Answers) -> set[str]:
    return {found[1] for text in (*answers, *picks(answers)) if (found := _ID.search(text))}


def with_ids(answers: Answers, new_id: Callable[[str], str | None]) -> Answers:
    """Put another id in the place of each. Where `new_id` gives None, that pick or field is left out."""

    def changed(text: str) -> str:
        if not (found := _ID.search(text)):
            return text
        new = new_id(found[1])
        return text[: found.start(1)] + new if new else ""

    return {
        changed(name): value if isinstance(value, str) else [*filter(None, map(changed, value))]
        for name, value in answers.items()
        if changed(name)
    }


def still_in_play(answers: Answers, in_play: Container[str]) -> Answers:
    """Leave out what is retired or deleted. An optional skill that is left out takes its target along."""
    kept = with_ids(answers, lambda pk: pk if pk in in_play else None)
    for name, value in answers.items():
        if name.startswith(_OPTIONAL_SKILL) and value and not kept.get(name):
            kept.pop(name.replace(_OPTIONAL_SKILL, _ITS_TARGET), None)
    return kept


def for_strangers(answers: Answers, party: Container[str]) -> Answers:
    """Take the ids of a party's characters out, and leave a mark that someone must be picked instead."""
    marked = with_ids(answers, lambda pk: STRANGER if pk in party else pk)
    for name, value in marked.items():
        if isinstance(value, list) and PARTY in value:
            marked[name] = [each for each in value if each != STRANGER]
    return marked


def switched_off(answers: Answers, visit: Preparing) -> list[str]:
    """Name what is ticked that the house rules don't have."""
    offered = visit.ruleset.switches_under(visit.campaign.house_rules)
    return [each.label for each in visit.ruleset.switches if each.option in answers and each not in offered]
