"""The requests that change something, in an order in which each is allowed."""

from django.urls import reverse

from ..forms import accepting, filled_in
from ..phones import new_key
from . import between_evenings, effects, prep_moves, seats
from .stopwatch import Stopwatch

REPEATS = 5


async def make_all(watch: Stopwatch) -> None:
    for _ in range(REPEATS):
        for moves in (
            _rolls,
            _calls,
            _teamwork,
            _challenges,
            _fight,
            _owed_damage,
            _table_news,
            _growth,
            _journal,
            _sheets,
            _members,
        ):
            await moves(watch)
        await effects.play(watch)
        await between_evenings.play(watch)
    await prep_moves.make_room_for_pictures(watch)
    # Launched cues stay pending, and would slow the moves above.
    for _ in range(REPEATS):
        await prep_moves.prepare_and_play(watch)
        await prep_moves.notes_and_dice(watch)
    await prep_moves.adventures(watch)
    await prep_moves.regroup_sessions(watch)
    await seats.run_the_server(watch)
    await _free_character(watch)
    await _files(watch)
    await _deletions(watch)


async def _journal(watch: Stopwatch) -> None:
    gm, player, url = watch.gm, watch.player, watch.table.url
    await watch.post(gm, "new_page", title="Clues", text="A wet boot")
    page = await watch.first_match(rb'/journal/(\w{16})/"', url("journal"))
    await watch.submit("edit_page", page, text="A wet boot by the harbour")
    await player.post(url("note"), text="The miller limps.", audience="everyone")
    card = await watch.newest_entry()
    await watch.post(player, "add_card", card, page=page)
    await watch.get(player, url("journal_page", page), "")
    await watch.get(gm, f"{url('journal')}?q=unicorn", "search, no match")
    version = await watch.first_match(rb"/versions/(\w+)/", url("journal_page", page))
    await watch.post(player, "page_version", page, version)
    await watch.post(player, "remove_card", page, card)
    for step in ("delete_page", "restore_page", "delete_page", "erase_page"):
        await watch.post(gm, step, page)


async def _rolls(watch: Stopwatch) -> None:
    gm, player, character = watch.gm, watch.player, watch.player.seat.character
    await watch.post(gm, "hero_points", character)
    await watch.post(player, "free_roll", character, formula="4d6kh3")
    while True:
        await watch.post(player, "roll", character, watch.ids["skill_id"], difficulty=11, audience="private")
        entry = await watch.newest_entry()
        # A bodge takes no hero point.
        if b"/hero/" in (await player.get(watch.table.url("entry", entry))).body:
            break
    await watch.post(player, "late_hero", entry)
    await watch.post(gm, "correct", entry, target=13)
    await watch.post(gm, "reveal", entry)
    await watch.post(gm, "hide", entry)
    await watch.post(gm, "void", entry)


async def _call(watch: Stopwatch, mode: str, **fields: object) -> str:
    key, subject = new_key(), watch.ids["skill_id"]
    await watch.post(watch.gm, "new_call", mode, key=key, subject=subject, target=11, **fields)
    return key


async def _calls(watch: Stopwatch) -> None:
    gm, call, again = watch.gm, await _call(watch, "check"), new_key()
    await watch.post(watch.player, "answer", call, watch.player.seat.character)
    await watch.post(gm, "roll_rest", call)
    await watch.post(gm, "repeat_call", call, key=again)
    await watch.post(gm, "cancel_call", again)
    await watch.post(gm, "reveal_rolls", await _call(watch, "check", audience="secret"))
    group_check = await _call(watch, "group")
    await watch.post(gm, "excuse", group_check, watch.player.seat.character)
    await watch.post(gm, "cancel_call", group_check)
    contest = await _call(watch, "contest")
    await watch.post(gm, "roll_rest", contest)
    await watch.post(gm, "reveal_call", contest)


async def _teamwork(watch: Stopwatch) -> None:
    player, character = watch.player, watch.player.seat.character
    obstacle = await _call(watch, "obstacle")
    await watch.post(watch.gm, "let_try", obstacle, watch.gm.seat.character)
    await watch.post(player, "help", obstacle, character)
    await watch.post(watch.gm, "reset_obstacle", obstacle)
    await watch.post(watch.gm, "cancel_call", obstacle)
    await watch.post(player, "roll_strength", await _call(watch, "strength"), character)


async def _challenges(watch: Stopwatch) -> None:
    gm, ids, key = watch.gm, watch.ids, new_key()
    await watch.post(watch.player, "attempt", ids["challenge_id"], ids["character_id"], ids["skill_id"])
    skills = ids["skills"].split(",")
    await watch.post(gm, "new_challenge", key=key, name="Chase", skills=skills, difficulty=11)
    player, character = watch.player, ids["character_id"]
    await watch.post(player, "help_challenge", key, character)
    await watch.post(player, "take_back", await watch.newest_entry())
    await watch.post(player, "help_challenge", key, character)
    await watch.post(gm, "next_turn", key, turn=1)
    await watch.post(player, "pass_turn", key, character)
    await watch.post(gm, "award", key, progress=1, flat=2)
    await watch.post(gm, "close_challenge", key)
    for ending in ("win_challenge", "lose_challenge"):
        key = new_key()
        await watch.post(gm, "new_challenge", key=key, name="Chase", skills=skills[0], difficulty=11, goal=9)
        await watch.post(player, "propose_skill", key, character, subject=skills[1])
        await watch.post(gm, "decline_skill", key, skills[1])
        await watch.post(player, "attempt", key, character, skills[0])
        await watch.post(player, "accept_loss", await watch.newest_entry())
        await watch.post(gm, ending, key)
        await watch.post(gm, "close_challenge", key)


async def _fight(watch: Stopwatch) -> None:
    gm, player, character = watch.gm, watch.player, watch.ids["character_id"]
    npc = gm.seat.character
    await watch.post(gm, "start_fight", **{f"count-{npc}": 5})
    await watch.post(player, "declare", character, actions=2)
    await watch.post(gm, "declare", npc, actions=1)
    await watch.get(gm, watch.table.url("fighter", npc))
    await watch.get(player, watch.table.url("attack", character))
    await watch.get(gm, watch.table.url("table"), "in a fight")
    await watch.post(player, "attack", character, foe=npc)
    await watch.post(player, "damage", character, watch.ids["weapon_id"], foe=npc)
    for view in ("apply_damage", "decline_damage"):
        await watch.post(
            gm, "damage", character, watch.ids["weapon_id"], foe=npc, audience="gm", note="secret"
        )
        await watch.post(gm, view, await watch.newest_entry())
    await watch.post(player, "change_health", character, amount=1)
    wound = await watch.newest_entry()
    await watch.post(gm, "take_back_health", wound)
    await watch.post(gm, "put_back_health", wound)
    await watch.post(gm, "condition", character, "slowed")
    await watch.post(gm, "condition", character, "slowed", off="on")
    await watch.post(gm, "next_round", round=await watch.open_round())
    await watch.post(gm, "take_back_round", round=await watch.open_round())
    await watch.post(gm, "declare_rest")
    await _finish_turn(watch)
    await watch.get(gm, watch.table.url("long_list", "order"))
    await watch.post(gm, "set_unseen", npc, unseen="on")
    await watch.post(gm, "mark_down", npc)
    await watch.post(gm, "mark_down", npc, up="on")
    await watch.post(gm, "take_out", npc)
    last_round = await watch.open_round()
    for view in ("end_fight", "reopen_fight", "end_fight"):
        await watch.post(gm, view, round=last_round)


async def _finish_turn(watch: Stopwatch) -> None:
    """Mark the action whose turn it is as done, and move the marker back to that action."""
    table = watch.table.url("table")
    fighter = await watch.first_match(rb"/as/(\w+)/done/", table)
    turn = {"round": await watch.open_round(), "at": await watch.first_match(rb'"at": (-?\d+)', table)}
    await watch.post(watch.gm, "finish_action", fighter, **turn)
    await watch.post(watch.gm, "move_marker", **turn)


async def _owed_damage(watch: Stopwatch) -> None:
    gm, url, ids = watch.gm, watch.table.url, watch.ids
    while True:
        await gm.post(url("roll", ids["character_id"], ids["attack_skill_id"]), audience="everyone")
        attack = await watch.newest_entry()
        # With no target, only the worst dice miss.
        if f"/damage/{ids['weapon_id']}/".encode() in (await gm.get(url("entry", attack))).body:
            break
    await watch.post(gm, "all_damage", hits=attack)


async def _table_news(watch: Stopwatch) -> None:
    await watch.post(watch.gm, "note", text="The tide turns.")
    note = await watch.newest_entry()
    await watch.post(watch.gm, "edit_note", note, text="The tide has turned.", audience="gm")
    await watch.post(watch.gm, "delete_note", note)
    await watch.post(watch.gm, "refill", number=3)
    await watch.post(watch.gm, "tactics", number=1)
    await watch.post(watch.gm, "edit_session", watch.ids["session_id"], name=new_key())
    await watch.submit("house_rules")
    await watch.submit("manage", name=new_key())


async def _growth(watch: Stopwatch) -> None:
    character = watch.player.seat.character
    await watch.post(watch.gm, "grant", who=character, points=1)
    granted = await watch.newest_entry()
    await watch.post(watch.player, "spend_grants", character, attributes=watch.ids["attribute_id"])
    await watch.post(watch.gm, "take_back_growth", granted)
    party = [each.seat.character for each in watch.party.players]
    await watch.post(watch.gm, "grant", who=party, levels=2, note="the party")
    await watch.get(watch.player, watch.table.url("spend_grants", character), "with levels to spend")
    await watch.post(watch.gm, "take_back_growth", await watch.newest_entry(), note="the party")


async def _sheets(watch: Stopwatch) -> None:
    gm, ids, npc = watch.gm, watch.ids, watch.gm.seat.character
    await watch.submit("sheet", ids["character_id"], name=new_key())
    await watch.submit("new_npc", name=new_key())
    await watch.submit("skill", ids["skill_id"], name=new_key())
    await watch.submit("attribute", ids["attribute_id"], name=new_key())
    for view in ("duplicate_character", "retire_character", "restore_character"):
        await watch.post(gm, view, npc)
    for view in ("lower_attribute", "raise_attribute"):
        await watch.post(gm, view, ids["attribute_id"])
    for view in ("retire_skill", "restore_skill"):
        await watch.post(gm, view, ids["skill_id"])


async def _members(watch: Stopwatch) -> None:
    for view in ("seat_link", "cancel_seat_link", "promote_member", "demote_member"):
        await watch.post(watch.gm, view, watch.ids["member_id"])
    for view in ("replace_invite", "archive_campaign", "restore_campaign"):
        await watch.post(watch.gm, view)


async def _free_character(watch: Stopwatch) -> None:
    await watch.submit("new_character", name="Aaa", player="")
    free = await watch.first_match(rb'/sheets/(\w+)/"[^>]*>(?:<[^>]*>|\s)*Aaa', watch.table.url("characters"))
    await watch.post(watch.player, "claim_character", free)
    await watch.post(watch.player, "give_back_character", free)


async def _files(watch: Stopwatch) -> None:
    gm, url = watch.gm, watch.table.url
    sheets = (await gm.get(url("export_table", "characters", "xlsx"))).body
    path = url("import_table")
    await watch.time("POST", path, gm.upload(path, "party.xlsx", sheets), "XLSX preview")
    header, *rows = (await gm.get(url("export_table", "characters", "csv"))).body.splitlines(keepends=True)
    twins = ("twins.csv", b"".join([header, *(b"Twin " + row for row in rows)]))
    preview = await watch.time("POST", path, gm.upload(path, *twins), "CSV preview")
    choices = filled_in(preview.body.decode())
    await watch.post(gm, "import_table", note="a choice in its step", **choices)
    await watch.time("POST", path, gm.upload(path, *twins, **accepting(preview.body)), "CSV saved")
    campaign, path = (await gm.get(url("export_campaign"))).body, reverse("import_campaign")
    await watch.time("POST", path, gm.upload(path, "campaign.json.gz", campaign))


async def _deletions(watch: Stopwatch) -> None:
    gm, ids = watch.gm, watch.ids
    await watch.post(gm, "delete_weapon", ids["character_id"], ids["weapon_id"])
    await watch.post(gm, "delete_skill", ids["skill_id"])
    await watch.post(gm, "delete_character", ids["character_id"])
    await watch.post(gm, "recruit_npc", gm.seat.character)
    await watch.post(gm, "remove_member", ids["member_id"])
    await watch.post(watch.party.players[-1], "leave_campaign")
    await watch.submit("manage", name="The end")
    await watch.post(gm, "delete_campaign", name="The end")
