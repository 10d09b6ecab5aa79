from django.urls import URLPattern, URLResolver, include, path

from .views import calls, challenges, checks, entries, free, notes, party, rounds, table

_character = [
    path("", table.pad, name="pad"),
    path("dice/", free.roll, name="free_roll"),
    path("initiative/", rounds.declare, name="declare"),
    path("damage/<weapon_id>/", rounds.damage, name="damage"),
    path("damage/<weapon_id>/<entry_id>/", rounds.damage, name="damage"),
    path("hero/", party.hero_points, name="hero_points"),
    path("condition/<key>/", party.condition, name="condition"),
]
_call = [
    path("answer/<character_id>/", checks.answer, name="answer"),
    path("help/<character_id>/", calls.help_out, name="help"),
    path("heave/<character_id>/", calls.heave, name="heave"),
    path("let-try/<character_id>/", calls.let_try, name="let_try"),
    path("lead/", calls.lead, name="lead"),
    path("rest/", calls.roll_rest, name="roll_rest"),
    path("reveal/", calls.reveal, name="reveal_call"),
    path("reveal-rolls/", calls.reveal_rolls, name="reveal_rolls"),
    path("reset/", calls.reset, name="reset_obstacle"),
    path("cancel/", calls.cancel, name="cancel_call"),
    path("repeat/", calls.repeat, name="repeat_call"),
]
_challenge = [
    path("", challenges.edit, name="edit_challenge"),
    path("start/", challenges.start, name="start_challenge"),
    path("close/", challenges.close, name="close_challenge"),
    path("for/<character_id>/", challenges.roll_for, name="challenge_for"),
    path("for/<character_id>/<skill_id>/", checks.attempt, name="attempt"),
]
_entry = [
    path("", entries.show, name="entry"),
    path("hero/", entries.late_hero, name="late_hero"),
    path("correct/", entries.correct, name="correct"),
    path("void/", entries.void, name="void"),
    path("reveal/", entries.reveal, name="reveal"),
    path("hide/", entries.hide, name="hide"),
]
_table: list[URLPattern | URLResolver] = [
    path("roll/<character_id>/<subject_id>/", checks.roll, name="roll"),
    path("", table.table, name="table"),
    path("board/", table.board, name="board"),
    path("log/", table.log, name="log"),
    path("log/<entry_id>/", include(_entry)),
    path("as/<character_id>/", include(_character)),
    path("call/<mode>/", calls.new, name="new_call"),
    path("calls/<call_id>/", include(_call)),
    path("challenge/", challenges.edit, name="new_challenge"),
    path("challenges/<challenge_id>/", include(_challenge)),
    path("round/", rounds.advance, name="advance_round"),
    path("round/npcs/", rounds.declare_npcs, name="declare_npcs"),
    path("refill/", party.refill, name="refill"),
    path("tactics/", party.tactics, name="tactics"),
    path("dice/", free.roll, name="free_roll"),
    path("note/", notes.write, name="note"),
    path("notes/<note_id>/", notes.edit, name="edit_note"),
    path("notes/<note_id>/delete/", notes.delete, name="delete_note"),
]

urlpatterns = [path("c/<campaign_id>/", include(_table))]
