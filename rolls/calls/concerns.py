"""Whom the call form's options concern, so that the browser can hide those that concern nobody asked."""

from typing import Any

from rolls.play.conditions import held

from .forms import CallForm


def concerns(form: CallForm) -> dict[str, Any] | None:
    """Describe the characters for static/js/calling.js.

    Return None for a prepared call, since the characters will have changed by the time it is sent.
    """
    if form.is_preparing:
        return None
    visit, cast = form.visit, form.cast
    offered = [name for name, _ in getattr(form.fields.get("ignored"), "choices", ())]
    in_force = {
        each.pk: {one.name for one in held(each) if one.name in offered and not one.secret} for each in cast
    }
    # The ids of the characters whom an option concerns, by a CSS selector for the option.
    options = {
        "#id_uses_action": list(visit.round.fighters) if visit.round else [],
        "#div_id_ignored": [pk for pk, names in in_force.items() if names],
    }
    # Conditions are picked by position, since the GM's own words may hold anything that breaks a selector.
    for position, name in enumerate(offered, 1):
        affected = [pk for pk, names in in_force.items() if name in names]
        options[f"#div_id_ignored .chip:nth-child({position})"] = affected
    for_untrained = form.ruleset_form.for_untrained
    return {
        "party": [each.pk for each in cast if each.is_in_party],
        "options": options,
        "forUntrained": ", ".join(f"#id_{name}" for name in for_untrained),
        "attributes": list(visit.catalog.attributes),
        "trained": {
            each.pk: [pk for pk, level in each.levels.items() if level] for each in cast if for_untrained
        },
    }
