"""Whom the call form's options concern, so that the browser can hide those that concern nobody asked."""

from typing import Any

from rolls.play.conditions import keys_in_force

from .forms import CallForm


def concerns(form: CallForm) -> dict[str, Any] | None:
    """Describe the characters for static/js/calling.js.

    Return None for a prepared call, since the characters will have changed by the time it is sent.
    """
    if form.is_preparing:
        return None
    visit, cast = form.visit, form.cast
    # The ids of the characters whom an option concerns, by a CSS selector for the option.
    options = {
        "#id_uses_action": list(visit.round.fighters) if visit.round else [],
        "#div_id_ignored": [each.pk for each in cast if keys_in_force(each)],
    }
    for condition in visit.ruleset.conditions:
        affected = [each.pk for each in cast if condition in keys_in_force(each)]
        options[f'[name="ignored"][value="{condition}"]'] = affected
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
