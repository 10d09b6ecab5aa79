"""The form for one character's check."""

from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns.models import Character, Skill
from rolls.play.conditions import held, keys_on_checks
from rolls.play.forms.base import TableForm
from rolls.play.forms.fields import ModifierField, any_of, audience, number, one_of, reason, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.terms import Choices, Terms, aimed_at, may_use_hero_point
from rolls.play.visit import Subject, Visit
from rolls.rules.conditions import CHECK_SORTS, modifiers_on
from rolls.wording import signed

MAX_TRIES = 99
MAX_COMPLEMENTARY = 50


class CheckForm(TableForm):
    """The form for a check. With `given` terms it has only the roller's choices; otherwise the terms too."""

    everyday: tuple[str, ...] = ("difficulty", "tries", "related")

    def __init__(
        self,
        data: QueryDict | None,
        visit: Visit,
        character: Character,
        subject: Subject,
        given: Terms | None,
    ) -> None:
        super().__init__(data, visit)
        self.character, self.subject, self.given = character, subject, given
        self.subjects = [subject]
        if given is None:
            self.add_target()
            if isinstance(subject, Skill):
                self.add_other_attribute(subject.primary_id)
        occasion = Occasion(
            by_gm=visit.member.is_gm,
            given=given.options if given else None,
            aptitude=visit.aptitude(character, subject),
            conditions=self._conditions_in_play(),
            condition_modifiers=modifiers_on(held(character), visit.ruleset.conditions, *CHECK_SORTS),
        )
        self.add_options(occasion, occasion.given, unfolded=True)
        self._add_choices()
        if given is None:
            self._add_terms()
        else:
            self.fields["words"] = reason("What do you do or say?")
            if not visit.member.is_gm:
                self.fields["added"] = ModifierField("Add a modifier")
            self.everyday = ("words", *self.everyday, "planning", "complementary", "added")
        self.everyday += ("hero", "audience") if visit.member.is_gm else ("hero",)

    def _conditions_in_play(self) -> list[str]:
        """List the conditions that the GM may switch off: the roller's, and for an attack the targets'."""
        state = self.visit.round if self.visit.member.is_gm and self.given is None else None
        ruleset = self.visit.ruleset
        keys, known = list(keys_on_checks(self.character, ruleset)), ruleset.conditions
        if state and self.visit.is_attack(self.character, self.subject):
            for fighter in state.fighters.values():
                theirs = keys_on_checks(fighter.character, ruleset)
                keys += [key for key in theirs if known[key].affects_attackers]
        return list(dict.fromkeys(keys))

    def _add_choices(self) -> None:
        visit, character, given = self.visit, self.character, self.given
        # Asking for a hero point that the character lacks must be refused, and not rolled without the point.
        if self.is_bound and "hero" in self.data and visit.ruleset.hero_points:
            self.fields["hero"] = tick("Spend a hero point")
        elif may_use_hero_point(visit, character, given.audience if given else ""):
            self.fields["hero"] = tick(f"Spend a hero point ({character.hero_points} left)", "It adds a die.")
        if related := visit.related_skills(character, self.subject):
            self.fields["related"] = one_of("Related skill", self._totals(related), related[0].pk)
        switched_off = visit.ruleset.switched_off(visit.campaign.house_rules)
        if visit.ruleset.complementary_skills and "complementary" not in switched_off:
            others = [skill for skill in visit.trained_skills(character) if skill != self.subject]
            if others:
                self.fields["complementary"] = any_of("Complementary skills", self._totals(others))
        if given and given.may_try_more:
            so_far = f"{given.tries_so_far} so far" if given.tries_so_far else ""
            self.fields["tries"] = number("Tries to take now", 1, MAX_TRIES, 1, so_far)

    def _add_terms(self) -> None:
        visit = self.visit
        self.fields["audience"] = audience(visit, self.character)
        self.fields["reason"] = reason()
        if visit.member.is_gm:
            self.fields["hidden_target"] = tick("Hide the target from players")
        fighter = visit.round.fighters.get(self.character.pk) if visit.round else None
        if (visit.round or "foe" in self.data) and visit.is_attack(self.character, self.subject):
            self._add_aim(fighter.last_foe if fighter else None)
        elif fighter and fighter.actions and self._may_be_action:
            self.fields["not_an_action"] = tick("Not one of this round’s actions")
            # A roll of an attribute alone is usually a save, which uses no action.
            self.initial["not_an_action"] = not (fighter.actions_left and isinstance(self.subject, Skill))
            self.everyday += ("not_an_action",)

    @property
    def _may_be_action(self) -> bool:
        is_save = isinstance(self.subject, Skill) and self.subject.is_save
        return bool(self.visit.round and self.visit.round.counts_actions and not is_save)

    def _add_aim(self, last_foe: Character | None) -> None:
        self.add_foe(self.character, "At")
        # In a submitted form, an empty foe means nobody, and not the last foe.
        if last_foe and not self.is_bound:
            self.fields["foe"].initial = last_foe.pk
        self.fields["difficulty"].help_text = (
            "In place of their defence." if self.visit.member.is_gm else "Only for someone with no defence."
        )
        # The attacker's own sheet tells whether this game uses defences.
        # Asking a foe's sheet could give a secret away.
        if self.character.defence:
            self.everyday = tuple(name for name in self.everyday if name not in ("difficulty", "target"))

    @property
    def title(self) -> str:
        return f"{self.character.name}: {self.subject.name}"

    def _totals(self, skills: list) -> list[tuple[str, str]]:
        return [
            (skill.pk, f"{skill.name} {signed(self.visit.total(self.character, skill))}") for skill in skills
        ]

    def clean(self) -> None:
        super().clean()
        switched_off = self.visit.ruleset.switched_off(self.visit.campaign.house_rules)
        for label in dict.fromkeys(label for name, label in switched_off.items() if self._is_sent(name)):
            self.add_error(None, f"The house rules no longer have {label.lower()}. Roll anyway?")

    def _is_sent(self, name: str) -> bool:
        is_switch = any(each.option == name for each in self.visit.ruleset.switches)
        return self.data.get(name) == "on" if is_switch else bool(self.data.get(name))

    def clean_complementary(self) -> list[str]:
        if len(self.cleaned_data["complementary"]) > MAX_COMPLEMENTARY:
            raise ValidationError(f"A roll takes at most {MAX_COMPLEMENTARY} complementary skills.")
        return self.cleaned_data["complementary"]

    def terms(self) -> Terms:
        if self.given:
            return self.given
        terms = Terms(
            self.visit.with_attribute(self.subject, self.value("with_attribute")),
            self.target,
            audience=self.value("audience"),
            hidden_target=bool(self.value("hidden_target")),
            reason=self.value("reason") or "",
            action="if_attack" if self.is_no_action else "yes",
        )
        return aimed_at(self.visit, terms, self.foe) if self.foe else terms

    @property
    def is_no_action(self) -> bool:
        return bool(self.value("not_an_action") if self.is_bound else self.initial.get("not_an_action"))

    def choices(self) -> Choices:
        skills = self.visit.catalog.skills
        return Choices(
            self.options(),
            hero=bool(self.value("hero")),
            related=skills.get(self.value("related")),
            complementary=tuple(skills[pk] for pk in dict.fromkeys(self.value("complementary") or ())),
            tries=self.value("tries") or 1,
            words=self.value("words") or "",
            added=self.value("added") or 0,
        )
