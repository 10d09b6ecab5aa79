from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from campaigns.access import for_gm, gm_changes
from campaigns.models import Member, Skill
from campaigns.support.form_keys import id_to_make
from campaigns.support.gone import if_gone_return_to
from campaigns.support.http import get_or_post, posted
from campaigns.support.pages import attempt, deletion_page, run_form
from campaigns.support.workload import slow

from . import services
from .catalog import catalog_of
from .forms import GroupForm, SkillForm


@require_GET
@for_gm
def skills(request: HttpRequest, member: Member) -> HttpResponse:
    catalog = catalog_of(member.campaign)

    def attributes(skill: Skill) -> str:
        return " + ".join(
            catalog.attributes[key].name for key in (skill.primary_id, skill.secondary_id) if key
        )

    context = {
        "member": member,
        "active": [(skill, attributes(skill)) for skill in catalog.active_skills],
        "retired": [skill for skill in catalog.skills.values() if skill.retired],
        "groups": catalog.groups.items(),
    }
    return render(request, "campaigns/skills/skills.html", context)


@get_or_post
@gm_changes
def edit_skill(request: HttpRequest, member: Member, skill_id: str = "") -> HttpResponse:
    skill = get_object_or_404(member.campaign.skills, pk=skill_id) if skill_id else None
    form = SkillForm(posted(request), member.campaign, skill or Skill())

    def act() -> HttpResponse:
        if skill:
            services.edit_skill(by=member, skill=skill, edits=form.edits)
        else:
            services.add_skill(by=member, pk=id_to_make(request), values=form.values)
        return _back(request, member, f"{form.cleaned_data['name']} is saved.")

    groups = catalog_of(member.campaign).groups
    stays = skill and services.why_skill_stays(member.campaign, skill)
    return run_form(
        request,
        "campaigns/skills/skill.html",
        form,
        act,
        member=member,
        skill=skill,
        groups=groups,
        stays=stays,
    )


@require_POST
@gm_changes
def retire_skill(request: HttpRequest, member: Member, skill_id: str, retired: bool) -> HttpResponse:
    skill = get_object_or_404(member.campaign.skills, pk=skill_id)
    done = f"{skill.name} is {'retired' if retired else 'back'}."
    attempt(request, done, services.retire_skill, by=member, skill=skill, retired=retired)
    return redirect("skills", member.campaign_id)


@slow
@get_or_post
@for_gm
@if_gone_return_to("skills")
def delete_skill(request: HttpRequest, member: Member, skill_id: str) -> HttpResponse:
    skill = get_object_or_404(member.campaign.skills, pk=skill_id)
    delete = partial(services.delete_skill, by=member, skill=skill)
    stays = services.why_skill_stays(member.campaign, skill)
    return deletion_page(
        request, "campaigns/skills/delete_skill.html", member, skill, delete, then="skills", stays=stays
    )


@get_or_post
@gm_changes
def edit_group(request: HttpRequest, member: Member) -> HttpResponse:
    group = request.GET.get("name", "")
    is_gone = group and group not in catalog_of(member.campaign).groups
    if not member.campaign.starter.has.groups or (is_gone and request.method == "GET"):
        raise Http404
    form = GroupForm(posted(request), member.campaign, group)

    def act() -> HttpResponse:
        services.save_group(by=member, old_name=group, name=form.cleaned_data["name"], **form.ticks)
        return _back(request, member, "The group is saved.")

    return run_form(request, "campaigns/skills/group.html", form, act, member=member, group=group)


def _back(request: HttpRequest, member: Member, done: str) -> HttpResponse:
    messages.success(request, done)
    return redirect("skills", member.campaign_id)
