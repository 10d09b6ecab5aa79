from collections.abc import Hashable

from django.template import Context, Library

register = Library()


@register.simple_tag(takes_context=True)
def shared(context: Context, template_name: str, looks: Hashable | None) -> str:
    """Include a template, drawn once for those of the boards painted together whose `looks` are equal.

    They must hold all that can set one viewer's drawing apart from another's. With None, it is not shared.
    What is shared must hold no one-time key.
    """
    assert context.template
    drawn, key = context["board"].pending.shared_html, (template_name, looks)
    if key in drawn:
        return drawn[key]
    html = context.template.engine.get_template(template_name).render(context)
    if looks is not None:
        drawn[key] = html
    return html
