"""What a GM has written: scenes and their cues, notes on sheets, saved rolls and a session's summary."""

from collections.abc import Sequence
from itertools import cycle, islice

from django.db import transaction
from msgspec.structs import replace

from campaigns.models import Campaign, Member
from campaigns.support.limits import MAX_PROSE
from rolls.challenges.chances import MAX_OPTIONS
from rolls.challenges.state import MAX_SKILLS
from rolls.models import Call, Cue, PlaySession, SavedRoll, Scene
from rolls.models.prep import MAX_CAST, MAX_CUES, MAX_SCENES
from rolls.play.setups import AllowedSkill, CallSetup, ChallengeSetup, FightSetup, Foe, Target, Who
from rolls.play.visit import Visit
from rolls.prep.services import note_scenes, pick_scene, read_aloud
from rolls.sessions.regrouping import merge_session, session_before
from tests.campaigns.spreadsheets.stat_block_texts import FROM_A_PDF

from .tables import open_skills

Prepared = CallSetup | ChallengeSetup | FightSetup

PARAGRAPH = (
    "Half a mile of **black stones** runs out to the rock, and the tide is feeling its way between them. "
    "A lamp shows on the north shore, where *nobody* lives.\n\n- The rope was cut.\n- The boat is dry.\n\n"
)
# The sizes of a usual adventure: counts, and then lengths of text.
SCENES, CUES, CAST, POSTED, SAVED_ROLLS = 12, 5, 4, 4, 2
TEXT, NOTES, SHEET_NOTES, SUMMARY = 800, 1500, 500, 300


def written(length: int, start: object = "") -> str:
    """Make Markdown of this length. A different `start` keeps a cache from serving two texts."""
    return f"{start} {PARAGRAPH * (length // len(PARAGRAPH) + 1)}"[:length].strip()


def stat_blocks(count: int, length: int = 0) -> str:
    """Write stat blocks with different names. Text about each creature pads its block to `length`."""
    blocks = (FROM_A_PDF.replace("Kiln Warden", f"Kiln Warden {number}") for number in range(count))
    return "\n".join(block + written(max(length - len(block), 0)) + "\n" for block in blocks)


def slow_to_parse(length: int, start: object) -> str:
    """Make a table whose rows leave out nearly all of its cells, and then brackets that never close."""
    table = f"{'|a' * 250}\n{'|-' * 250}\n" + "a\n" * 250
    return f"{start}\n\n{table}\n".ljust(length, "[")


def prepare(gm: Member, scale: int) -> dict[str, str]:
    """Write `scale` times the usual prep, and play some in a session of `scale` evenings. Return ids."""
    campaign = gm.campaign
    cues = _usual_cues(campaign)
    scenes = add_scenes(campaign, SCENES * scale, cues, TEXT, NOTES)
    [current] = add_scenes(campaign, 1, cues * scale, TEXT * scale, NOTES * scale, cast=CAST * scale)
    pick_scene(campaign=campaign, scene=current)
    for character in campaign.characters.all():
        setattr(character, character.prose_field, written(SHEET_NOTES * scale, character))
        character.save()
        SavedRoll.objects.bulk_create(
            SavedRoll(character=character, formula=f"{count + 1}d6") for count in range(SAVED_ROLLS * scale)
        )
    for scene in scenes[: POSTED * scale]:
        read_aloud(visit=Visit(gm), scene=scene, after="")
    session = _merge_back(gm, campaign.play_sessions.latest("number"), scale)
    session.summary = written(SUMMARY * scale)
    session.save()
    return {"scene_id": current.pk, "cue_id": current.cues.all()[0].pk, "long_session": session.pk}


def merge_evenings(campaign_id: str, count: int) -> tuple[str, str]:
    """Make the log end in two sessions of `count` evenings each, and return their ids."""
    gm = Member.objects.get(campaign=campaign_id, is_gm=True)
    later = _merge_back(gm, gm.campaign.play_sessions.latest("number"), count)
    earlier = session_before(later)
    assert earlier
    return _merge_back(gm, earlier, count - 1).pk, later.pk


def _merge_back(gm: Member, session: PlaySession, times: int) -> PlaySession:
    for _ in range(times):
        earlier = session_before(session)
        assert earlier
        merge_session(by=gm, session_id=session.pk, into_id=earlier.pk)
        session = earlier
    return session


def add_scenes(
    campaign: Campaign, count: int, cues: Sequence[Prepared], text: int, notes: int, cast: int = CAST
) -> list[Scene]:
    """Add scenes that each have these cues, and a text and notes of these lengths."""
    first, npcs = campaign.scenes.count() + 1, dict.fromkeys(_npc_ids(campaign)[:cast], 1)
    scenes = Scene.objects.bulk_create(
        Scene(
            campaign=campaign,
            position=number,
            name=f"The causeway, part {number}",
            text=written(text, number),
            notes=written(notes, number),
            cast=npcs,
        )
        for number in range(first, first + count)
    )
    for scene in scenes:
        Cue.objects.bulk_create(_cue(scene, place, setup) for place, setup in enumerate(cues, 1))
    note_scenes(campaign)
    return scenes


def _cue(scene: Scene, place: int, setup: Prepared) -> Cue:
    if isinstance(setup, CallSetup):
        what, setup = setup.mode, replace(setup, reason=f"Danger {place}")
    else:
        what = Cue.FIGHT if isinstance(setup, FightSetup) else Cue.CHALLENGE
    return Cue(scene=scene, position=place, what=what, setup=setup.dump())


def _challenge(skills: Sequence[str], goal: int, failures: int, who: Who) -> ChallengeSetup:
    allowed = tuple(AllowedSkill(skill=pk) for pk in skills)
    return ChallengeSetup(
        name="Danger",
        skills=allowed,
        target=Target(number=11),
        goal=goal,
        max_failures=failures,
        who=who,
        turns=True,
    )


def _npc_ids(campaign: Campaign) -> list[str]:
    npcs = campaign.characters.filter(is_npc=True, is_copy=False, retired=False)
    return list(npcs.values_list("pk", flat=True))


def _usual_cues(campaign: Campaign) -> list[Prepared]:
    skills, npc = [each.pk for each in open_skills(campaign)[:4]], _npc_ids(campaign)[0]
    return [
        CallSetup(subject=skills[0], target=11),
        _challenge(skills, 6, 3, Who(party=True)),
        FightSetup(foes=(Foe(npc=npc, count=3),)),
        CallSetup(subject=skills[1], target=11),
        CallSetup(mode=Call.Mode.GROUP, subject=skills[2], target=11),
    ]


@transaction.atomic
def fill_prep(campaign_id: str) -> dict[str, str]:
    """Fill a campaign with scenes. Return the ids of the last, the slowest to show, and its first cue."""
    campaign = Campaign.objects.get(pk=campaign_id)
    text, notes = (Scene._meta.get_field(name).max_length or 0 for name in ("text", "notes"))
    add_scenes(campaign, MAX_SCENES - 1, _usual_cues(campaign) * (MAX_CUES // CUES), text, notes)
    [scene] = add_scenes(campaign, 1, _long_challenges(campaign), text, notes, cast=MAX_CAST)
    scene.text, scene.notes = slow_to_parse(text, "Text"), slow_to_parse(notes, "Notes")
    scene.save()
    for pk in scene.cast:
        campaign.characters.filter(pk=pk).update(description=slow_to_parse(MAX_PROSE, pk))
    return {"scene_id": scene.pk, "cue_id": scene.cues.all()[0].pk}


def _long_challenges(campaign: Campaign) -> list[Prepared]:
    """Make the challenges whose odds take longest: the most choices and the farthest goals allowed."""
    skills = [each.pk for each in open_skills(campaign)[:MAX_SKILLS]]
    who = Who(characters=tuple(_npc_ids(campaign)[: MAX_OPTIONS // MAX_SKILLS]))
    return [
        _challenge(skills, 100 - place, failures, who)
        for place, failures in enumerate(islice(cycle([10, 15, 20]), MAX_CUES))
    ]


@transaction.atomic
def largest_to_add(campaign_id: str) -> None:
    """Write an adventure that is close to both limits on what can be added to a campaign."""
    campaign = Campaign.objects.get(pk=campaign_id)
    add_scenes(campaign, MAX_SCENES, _usual_cues(campaign)[:4], 5000, 8500)
