"""A cue as it would go today: its answers in its form, with the skills and characters that there are now."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from django import forms
from django.forms import model_to_dict
from django.http import QueryDict

from campaigns.models import Character
from rolls.models import Cue
from rolls.play.digest import digest
from rolls.play.forms.casting import CastingForm
from rolls.play.forms.fields import REASON_LENGTH
from rolls.play.scene import Preparing
from rolls.wording import listed

from .answers import STRANGER, as_data, ids_in, still_in_play, switched_off
from .recipes import Outline, recipe_of

_MOST_NAMED = 4
_RECAST = "It was for a character of another group. Pick who it is for now."


class Rehearsal:
    def __init__(self, visit: Preparing, cue: Cue) -> None:
        self.visit, self.cue = visit, cue
        self.recipe = recipe_of(cue.what)

    @cached_property
    def data(self) -> QueryDict:
        """Its answers, less whatever is retired or deleted. Its form then says if it can do without."""
        return as_data(still_in_play(self.cue.answers, self.visit.ids_in_play))

    @cached_property
    def form(self) -> CastingForm:
        form = self.recipe.form(self.visit, self.data)
        for name in self._to_recast(form):
            form.errors.pop(name, None)
            form.add_error(name, _RECAST)
        self.recipe.try_out(form, with_party=bool(self.visit.party_stamp))
        return form

    @cached_property
    def _named(self) -> list[Character]:
        ids = ids_in(self.cue.answers)
        return [each for each in self.visit.cast if each.pk in ids]

    def _to_recast(self, form: forms.Form) -> list[str]:
        lists = (name for name, field in form.fields.items() if isinstance(field, forms.MultipleChoiceField))
        return [name for name in lists if STRANGER in self.data.getlist(name)]

    def form_to_edit(self) -> CastingForm:
        """Give its form, showing the default wherever it has no answer."""
        for name, field in self.form.fields.items():
            if name not in self.data and field.initial and not isinstance(field.initial, list):
                self.data[name] = str(field.initial)
        self.form.on_show = tuple(name for name in self.form.changed_data if name in self.data)
        return self.form

    @property
    def problem(self) -> str:
        """Say why it can't be launched as it is, or nothing if it can."""
        return self._verdict.problem

    @property
    def is_to_check(self) -> bool:
        """Whether its row shows a warning, with or without Fix."""
        return bool(self.problem or self.left_out)

    @property
    def outline(self) -> Outline:
        return self._verdict.outline

    @cached_property
    def _verdict(self) -> "_Verdict":
        """Filling in forms would be most of a board's cost, so this is kept by all that it follows from."""
        kept = _kept(self._grounds())
        if not kept:
            problem = first_error(self.form)
            kept.append(_Verdict(problem, self._bare_outline() if problem else self._full_outline()))
        return kept[0]

    def _grounds(self) -> str:
        campaign = self.visit.campaign
        rules = campaign.pk, campaign.catalog_stamp, campaign.house_rules
        named = [
            (each.pk, self.cue.scene.cast.get(each.pk), model_to_dict(each, exclude=each.prose_fields()))
            for each in self._named
        ]
        return digest((self.cue.what, self.cue.answers, rules, named, self.visit.party_stamp))

    def _full_outline(self) -> Outline:
        outline = self.recipe.outline(self.form)
        return Outline(outline.title, [each for each in outline.details if each])

    def _bare_outline(self) -> Outline:
        subject = self.visit.subject(self.data.get("subject"))
        title = self.data.get("name") or self.data.get("reason") or subject or self.recipe.label
        return Outline(str(title)[:REASON_LENGTH], [])

    @cached_property
    def left_out(self) -> str:
        """Say what it names that is retired, deleted or no house rule."""
        rules = [f"{label} (off in the house rules)" for label in switched_off(self.cue.answers, self.visit)]
        names = [*rules, *self._gone(), *self.recipe.lacks(self.visit, self._named)]
        return f"Without {listed(names, _MOST_NAMED)}." if names else ""

    def _gone(self) -> list[str]:
        gone = ids_in(self.cue.answers) - self.visit.ids_in_play
        if not gone:
            return []
        skills = (skill.name for pk, skill in self.visit.catalog.skills.items() if pk in gone)
        characters = Character.objects.filter(campaign=self.visit.campaign, pk__in=gone)
        retired = [*skills, *characters.values_list("name", flat=True)]
        names = [f"{name} (retired)" for name in retired]
        if len(retired) < len(gone):
            names.append("something that was deleted")
        return names

    @property
    def chances(self) -> list[tuple[str, str]]:
        return [] if first_error(self.form) else self.recipe.chances(self.form)


class _Verdict(NamedTuple):
    problem: str
    outline: Outline


@lru_cache(maxsize=2000)
def _kept(grounds: str) -> list[_Verdict]:
    return []


def first_error(form: forms.Form) -> str:
    for name, errors in form.errors.items():
        return f"{form.fields[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
    return ""
