"""Turns the cues of release 1.3, which stored the answers of a form, into setups of version 1.

A migration and the import of older files both use this. It must go on giving the same results, so it spells
out that release's field names and rules, and imports none of today's.
"""

from collections.abc import Callable
from typing import Any

import msgspec

_Stored = dict[str, Any]


class _Answers:
    """Hands out each answer once, so that any that are left over are known to be unread."""

    def __init__(self, stored: object) -> None:
        self.unread = dict(msgspec.convert(stored, dict[str, str | list[str]]))

    def picks(self, name: str) -> list[str]:
        value = self.unread.pop(name, [])
        return list(dict.fromkeys([value] if isinstance(value, str) else value))

    def text(self, name: str) -> str:
        [value] = self.picks(name) or [""]
        return value

    def number(self, name: str) -> int | None:
        return int(text) if (text := self.text(name)) else None

    def tick(self, name: str) -> bool:
        return self.one_of(name, {"": False, "on": True})

    def one_of(self, name: str, meanings: dict[str, Any]) -> Any:
        return meanings[self.text(name)]

    def count_or_tick(self, name: str) -> int:
        """Read advantage or disadvantage, which was a number in 2d8 and a tick box in d20."""
        text = self.text(name)
        return 1 if text == "on" else int(text or 0)

    def who(self, name: str) -> _Stored:
        picks = self.picks(name)
        characters = [each for each in picks if each not in ("all", "stranger")]
        return {"party": "all" in picks, "characters": characters, "needs_new_pick": "stranger" in picks}


def setup_from_answers(ruleset: str, what: str, stored: object) -> object:
    """Return the setup that a cue's answers meant.

    Answers that are not all understood are returned as they are. They are no setup, so their cue then says
    that it can't be read, and nothing is lost or launched.
    """
    try:
        answers = _Answers(stored)
        if what == "fight":
            setup = _fight(answers)
        elif what == "challenge":
            setup = _challenge(answers, ruleset)
        else:
            setup = _call(answers, ruleset, what)
    except (ValueError, KeyError):
        return stored
    return stored if answers.unread else {"version": 1, **setup}


def _call(answers: _Answers, ruleset: str, mode: str) -> _Stored:
    target = _target(answers, ruleset) or {"number": None, "options": {}}
    options = _options(answers) | target["options"]
    if (ruleset, mode) == ("d20", "sneak"):
        options["opposes_perception"] = True
    choices = [
        {"skill": answers.text(f"or_skill_{row}"), "target": answers.number(f"or_target_{row}")}
        for row in (1, 2, 3)
    ]
    return {
        "mode": mode,
        "subject": answers.text("subject") or None,
        "with_attribute": answers.text("with_attribute") or None,
        "target": target["number"],
        "hidden_target": answers.tick("hidden_target"),
        "audience": answers.text("audience") or "everyone",
        "who": answers.who("who"),
        "reason": answers.text("reason"),
        "options": options,
        "uses_action": answers.tick("uses_action"),
        "helper_limit": answers.number("helper_limit"),
        "alternatives": [each for each in choices if each["skill"]],
        "observers": answers.who("observers"),
        "observer_skill": answers.text("observer_skill") or None,
        "tries_allowed": not answers.tick("one_try"),
        "try_length": answers.number("try_length"),
        "try_unit": answers.text("try_unit") or "minute",
        "times": int(answers.text("things") or 1),
        "challenge": answers.text("challenge") or None,
    }


def _challenge(answers: _Answers, ruleset: str) -> _Stored:
    texts = ("name", "description", "stakes", "win_text", "lose_text", "notes")
    targets = {pk: answers.number(f"target_{pk}") for pk in answers.picks("skills")}
    return {
        **{name: answers.text(name) for name in texts},
        **{name: answers.tick(name) for name in ("hidden_target", "no_repeat", "setbacks")},
        "skills": [
            {"skill": pk, "target": None if own is None else {"number": own, "options": {}}}
            for pk, own in targets.items()
        ],
        "target": _target(answers, ruleset),
        "who": answers.who("who"),
        "mode": answers.text("mode") or "successes",
        "goal": int(answers.text("goal") or 4),
        "max_failures": answers.number("max_failures"),
        "turns": answers.one_of("order", {"": True, "turns": True, "any": False}),
        "options": _options(answers),
    }


def _fight(answers: _Answers) -> _Stored:
    names = [name for name in answers.unread if name.startswith("count-")]
    counts = {name.removeprefix("count-"): answers.number(name) for name in names}
    return {
        "foes": [{"npc": pk, "count": count} for pk, count in sorted(counts.items()) if count],
        "unseen": answers.tick("unseen"),
        "actions": int(answers.text("actions") or 1),
        "foe_conditions": answers.picks("foe_conditions"),
        "party_conditions": answers.picks("party_conditions"),
    }


def _target(answers: _Answers, ruleset: str) -> _Stored | None:
    """A typed target took the place of a named difficulty. Only 2d8's "Impossible" brought an option."""
    named, typed = answers.number("difficulty"), answers.number("target")
    if typed is not None:
        return {"number": typed, "options": {}}
    options = {"auto_success": False} if (ruleset, named) == ("2d8", 21) else {}
    return None if named is None else {"number": named, "options": options}


def _options(answers: _Answers) -> _Stored:
    """Read the options of both rulesets, and keep those that differ from their defaults."""
    readers: dict[tuple[str, ...], Callable[[str], object]] = {
        ("advantage", "disadvantage"): answers.count_or_tick,
        ("situational", "flat"): answers.number,
        ("allow_planning", "forbid_unskilled", "opposes_perception"): answers.tick,
        ("save", "contrast", "light"): answers.text,
        ("circumstances", "ignored", "noticing"): answers.picks,
    }
    options = {name: value for names, read in readers.items() for name in names if (value := read(name))}
    if answers.one_of("auto_success", {"": False, "False": True}):
        options["auto_success"] = False
    if (penalty := answers.number("unskilled_penalty")) is not None:
        options["unskilled_penalty"] = penalty
    return options
