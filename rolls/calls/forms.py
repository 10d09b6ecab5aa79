"""The GM's form for each kind of call."""

from typing import Any

from django.http import QueryDict
from django.utils.html import format_html

from campaigns.models import Character
from rolls.models import Audience, Call, Challenge
from rolls.play.forms.casting import CastingForm
from rolls.play.forms.fields import number, one_of, reason, tick
from rolls.play.forms.rulesets import Occasion
from rolls.play.odds import cannot_roll, unable
from rolls.play.visit import Visit

from .state import MAX_HELPERS

Mode = Call.Mode
SECRET = "secret"
AUDIENCES = [
    (Audience.EVERYONE, "Everyone"),
    (Audience.PRIVATE, "The roller and me"),
    (Audience.GM, "Only me; they tap to roll"),
    (SECRET, "Only me; they aren’t told"),
]
TIME_UNITS = [("round", "Rounds"), ("minute", "Minutes"), ("hour", "Hours"), ("day", "Days")]


class CallForm(CastingForm):
    everyday: tuple[str, ...] = (
        *("subject", "difficulty", "target", "who", "observers", "observer_skill", "challenge"),
        *("audience", "reason", "hidden_target", "things"),
    )

    def __init__(self, data: QueryDict | None, visit: Visit, mode: str) -> None:
        super().__init__(data, visit)
        self.mode = mode
        if mode != Mode.STRENGTH:
            attributes = [
                (pk, format_html("<i>{}</i>", each.name)) for pk, each in visit.catalog.attributes.items()
            ]
            self._add_skill("subject", "Skill or attribute", self.skill_choices() + attributes)
        if mode != Mode.SNEAK:
            self.add_target(optional=mode not in (Mode.OBSTACLE, Mode.STRENGTH))
            self.fields["hidden_target"] = tick("Hide the target from players")
        self.add_characters("who", "Who sneaks" if mode == Mode.SNEAK else "Who")
        self.fields["reason"] = reason("What is it?" if mode == Mode.OBSTACLE else "What for")
        occasion = Occasion(
            "strength" if mode == Mode.STRENGTH else "check",
            by_gm=True,
            conditions=[] if mode == Mode.STRENGTH else list(visit.ruleset.conditions),
            call_mode=mode,
        )
        self.add_options(occasion)
        self._add_by_mode()

    def _add_skill(self, name: str, label: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name] = one_of(label, choices, required=True, error_messages={"required": "Pick one."})

    def _add_by_mode(self) -> None:
        mode, add = self.mode, self.fields.__setitem__
        if mode in (Mode.CHECK, Mode.SPLIT):
            add("audience", one_of("Who sees the rolls", AUDIENCES, Audience.EVERYONE))
        if mode in (Mode.CHECK, Mode.OBSTACLE, Mode.STRENGTH):
            add("helper_limit", number("Most helpers", 0, MAX_HELPERS, None, "Empty for no limit"))
        if mode == Mode.SPLIT:
            add("things", number("Things to find", 1, 10, 1, "Someone is picked anew for each"))
        if mode == Mode.SNEAK:
            self._add_observers()
        if mode == Mode.OBSTACLE:
            add("one_try", tick("Rule out further tries"))
            add("try_length", number("One try takes", 1, 999, None))
            add("try_unit", one_of("Counted in", TIME_UNITS, "minute"))
            self.everyday += ("try_length", "try_unit", "one_try")
        if mode == Mode.STRENGTH and ((pending := self._pending_challenges()) or self.data.get("challenge")):
            over = {"invalid_choice": "That challenge is over."}
            add("challenge", one_of("Counts toward", [("", "Nothing"), *pending], error_messages=over))
        if mode != Mode.STRENGTH and self.visit.round:
            add("not_an_action", tick("Not one of this round’s actions"))

    def _add_observers(self) -> None:
        skills = self.skill_choices()
        self._add_skill("observer_skill", "The observers’ skill", skills)
        self.add_characters("observers", "Who observes", party=False)
        # The starters' names for the usual pair. A campaign that renames them starts with none picked.
        ids = {name: pk for pk, name in skills}
        watching = "Perception" if "Perception" in ids else "Spot"
        pair = {"subject": ids.get("Sneak"), "observer_skill": ids.get(watching)}
        self.initial.update(pair)
        if all(pk and self[name].value() == pk for name, pk in pair.items()):
            self.everyday = tuple(name for name in self.everyday if name not in pair)
            self.fold_summary = f"Sneak against {watching}: other skills and options"
            self.order_fields([name for name in self.fields if name not in pair])

    def _pending_challenges(self) -> list[tuple[str, str]]:
        pending = Challenge.objects.filter(campaign=self.visit.campaign, state=Challenge.State.PENDING)
        return list(pending.values_list("pk", "name"))

    def clean(self) -> None:
        super().clean()
        if not self.errors and set(self.observers()) & set(self.characters("who")):
            self.add_error("observers", "Nobody can be on both sides.")
        if not self.errors:
            self._require_able("who", self.value("subject"), self.options())
        if not self.errors and self.mode == Mode.SNEAK:
            self._require_able("observers", self.value("observer_skill"), {})
        fed = self._challenge()
        if (
            fed
            and fed.mode == Challenge.Mode.LEVELS
            and self.value("hidden_target")
            and not fed.hidden_target
        ):
            self.add_error(
                "hidden_target", "That challenge’s progress would give it away. Hide its targets first."
            )

    def _require_able(self, name: str, subject_id: str | None, options: dict[str, Any]) -> None:
        if refusals := unable(self.visit, self.picked_by_name(name), subject_id, options):
            self.add_error(name, cannot_roll(refusals))

    def _challenge(self) -> Challenge | None:
        return Challenge.objects.get(pk=pk) if (pk := self.value("challenge")) else None

    def observers(self) -> list[Character]:
        return self.characters("observers") if self.mode == Mode.SNEAK else []

    def call(self) -> Call:
        subject, audience = self.value("subject"), self.value("audience") or Audience.EVERYONE
        is_skill = subject in self.visit.catalog.skills
        challenge = self._challenge()
        return Call(
            mode=self.mode,
            skill_id=subject if is_skill else None,
            attribute_id=None if is_skill else subject,
            observer_skill_id=self.value("observer_skill"),
            challenge=challenge,
            reason=self.value("reason") or (challenge.name if challenge else ""),
            target=self.target,
            hidden_target=bool(self.value("hidden_target") or (challenge and challenge.hidden_target)),
            audience=Audience.GM if audience == SECRET else audience,
            secret=audience == SECRET,
            options=self.options() | (self.ruleset_form.against_observers if self.mode == Mode.SNEAK else {}),
            not_an_action=bool(self.value("not_an_action")),
            helper_limit=self.value("helper_limit"),
            tries_allowed=not self.value("one_try"),
            try_length=self.value("try_length"),
            try_unit=self.value("try_unit") or "",
        )
