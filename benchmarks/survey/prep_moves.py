"""Preparing and playing a scene, adventures, saved rolls and regrouping sessions."""

import re
from urllib.parse import parse_qsl

from django.urls import reverse

from rolls.prep.sample import MAP

from ..forms import accepting
from ..phones import new_key
from .stopwatch import Stopwatch

BIG_ROLLS = {"100 dice": "100d1000kh50", "exploding": "50d2!"}


async def prepare_and_play(watch: Stopwatch) -> None:
    await watch.submit("new_scene", name="The cellar", text="It is **dark**.")
    scene = await watch.first_match(rb'/scenes/(\w+)/"[^"]*The cellar', watch.table.url("prep"))
    await watch.submit("edit_scene", watch.ids["scene_id"], name=new_key())
    await watch.post(watch.gm, "move_scene", scene, number=1)
    await watch.submit("scene_cast", scene, **{f"count-{watch.gm.seat.character}": 2})
    await _picture(watch, scene)
    await watch.post(watch.gm, "pick_scene", scene)
    await _cues(watch, scene)
    await watch.post(watch.gm, "leave_scene")
    await watch.post(watch.gm, "pick_scene", watch.ids["scene_id"])
    await watch.post(watch.gm, "delete_scene", scene)
    await watch.post(watch.gm, "read_aloud", watch.ids["scene_id"])
    card = await watch.first_match(rb'"card": "(\w+)"', watch.table.url("table"))
    await watch.post(watch.gm, "take_back_text", watch.ids["scene_id"], card=card)


async def make_room_for_pictures(watch: Stopwatch) -> None:
    """Remove the seeded pictures, since a full campaign refuses an upload and an adventure."""
    for scene, picture in parse_qsl(watch.ids.get("pictures", "")):
        await watch.post(watch.gm, "remove_picture", scene, shown=picture)


async def _picture(watch: Stopwatch, scene: str) -> None:
    path = watch.table.url("choose_picture", scene)
    await watch.time("POST", path, watch.gm.upload(path, MAP.name, MAP.read_bytes()))
    picture = await watch.first_match(rb'"shown": "(\w+)"', watch.table.url("scene", scene))
    for view in ("picture", "enlarge_picture"):
        await watch.get(watch.gm, watch.table.url(view, picture))
    await watch.post(watch.gm, "read_aloud", scene, note="with a picture")
    await watch.get(watch.player, watch.table.url("picture", picture), "player")
    await watch.get(watch.gm, reverse("screen_picture", args=[watch.ids["screen_token"], picture]))
    await watch.post(watch.gm, "remove_picture", scene, shown=picture)


async def _cues(watch: Stopwatch, scene: str) -> None:
    gm, terms = watch.gm, {"subject": watch.ids["skill_id"], "difficulty": 11, "who": "all"}
    await watch.post(gm, "new_cue", scene, "check", **terms)
    skills = watch.ids["skills"].split(",")
    await watch.post(gm, "keep_challenge", name="Chase", skills=skills, **terms)
    await watch.post(gm, "new_cue", scene, "fight", **{f"count-{gm.seat.character}": 5})
    page = await gm.get(watch.table.url("scene", scene))
    call, challenge, fight = re.findall(r'id="cue-(\w+)"', page.body.decode())
    await watch.submit("edit_cue", call, "check", reason="Down the steps", **terms)
    await watch.post(gm, "move_cue", fight, number=1)
    await watch.post(gm, "place_cue", call, scene=scene, copy="on")
    for cue, note in ((call, "a call"), (challenge, "a challenge"), (fight, "a fight")):
        await watch.post(gm, "launch_cue", cue, launches=0, note=note)
    await gm.post(watch.table.url("end_fight"), round=await watch.open_round())
    await watch.post(gm, "delete_cue", call)


async def notes_and_dice(watch: Stopwatch) -> None:
    player, character = watch.player, watch.ids["character_id"]
    await watch.submit("sheet_notes", character, notes=new_key())
    for note, formula in BIG_ROLLS.items():
        await watch.post(player, "free_roll", character, formula=formula, note=note)
    saved = await watch.first_match(rb'"forget": "(\w+)"', watch.table.url("free_roll", character))
    await watch.post(player, "free_roll", character, forget=saved, note="forgetting")
    await watch.post(player, "free_roll", character, formula=f"d20 # x{new_key()}", save="on", note="saving")


async def adventures(watch: Stopwatch) -> None:
    gm, path = watch.gm, watch.table.url("import_adventure")
    await watch.submit("copy_campaign")
    # Scenes under other names count as new.
    file = (await gm.get(watch.table.url("export_adventure"))).body.replace(b"causeway", b"ford")
    preview = await watch.time("POST", path, gm.upload(path, "ford.json", file), "preview")
    await watch.time("POST", path, gm.upload(path, "ford.json", file, **accepting(preview.body)), "saved")


async def regroup_sessions(watch: Stopwatch) -> None:
    session = watch.ids["long_session"]
    earlier = await watch.first_match(rb'name="into"\s+value="(\w+)"', watch.table.url("recap", session))
    await watch.post(watch.gm, "merge_session", session, into=earlier)
    await watch.post(watch.gm, "delete_session", earlier)
