"""Called checks and obstacles in a recap."""

import pytest

from rolls.sessions.episodes import MAX_CHECKS
from tests import moves
from tests.history.evening import body, next_session
from tests.sessions.story import chat, told


def answer(group, dice, asked, character, faces, **data):
    dice(*faces)
    person = group.ana if character == group.mira else group.ben
    return moves.play(person, "answer", asked, character, **data)


def test_a_call_with_a_reason_is_told_with_its_answers(group, dice):
    bridge = moves.call(group, "Climb", group.mira, group.tam, target=11, reason="The rope bridge")
    session = answer(group, dice, bridge, group.mira, (6, 6)).session
    answer(group, dice, bridge, group.tam, (2,))
    answer(group, dice, moves.call(group, "Spot", group.mira, target=11), group.mira, (4, 5))
    tracks = answer(
        group, dice, moves.call(group, "Spot", group.tam, reason="Any tracks?"), group.tam, (4, 5)
    )
    total = moves.result(tracks).total
    assert told(group.ana, session) == [
        "Check The rope bridge Mira tries Climb: success Tam tries Climb: failure",
        f"Check Any tracks? Tam rolls Spot: {total}",
    ]
    assert chat(group.ana, session).splitlines()[1:] == [
        "• Check: The rope bridge. Mira succeeded. Tam failed.",
        f"• Check: Any tracks? Tam rolled {total}.",
    ]
    file = body(group.ana.get("session_markdown", session))
    assert "**Check: The rope bridge**\n\n- Mira tries Climb: success\n" in file

    moves.play(group.gm, "void", tracks)
    assert len(told(group.ana, session)) == 1


@pytest.mark.parametrize(("audience", "readers"), [("private", 2), ("gm", 1), ("secret", 1)])
def test_a_call_is_told_only_to_those_who_may_read_its_answers(group, audience, readers):
    session = next_session(group)
    asked = moves.call(group, "Spot", group.mira, target=11, reason="The assassin", audience=audience)
    if not asked.secret:
        moves.play(group.ana, "answer", asked, group.mira)
    recaps = [told(person, session) for person in (group.gm, group.ana, group.ben)]
    assert all("The assassin" in recap[0] for recap in recaps[:readers])
    assert not any(recaps[readers:])
    assert chat(group.gm, session) == "**Session 1** · The Sunken Road"


def test_secret_calls_push_no_open_one_out_of_a_players_recap(group):
    session = next_session(group)
    for _ in range(MAX_CHECKS + 1):
        moves.call(group, "Spot", group.mira, target=11, reason="The assassin", audience="secret")
    pages = (person.get("recap", session).text for person in (group.gm, group.ana))
    assert ["more that would belong" in page for page in pages] == [True, False]


def test_a_hidden_target_shows_only_as_pass_or_fail(group, dice):
    recaps = []
    for target in (5, 9):
        session = next_session(group)
        asked = moves.call(group, "Climb", group.mira, target=target, hidden_target="on", reason="The wall")
        answer(group, dice, asked, group.mira, (6, 6))
        recaps.append(told(group.ana, session) + chat(group.ana, session).splitlines()[1:])
    assert recaps[0] == recaps[1]
    assert recaps[0][1] == "• Check: The wall. Mira succeeded."


def test_a_group_check_is_told_once_by_its_verdict(group, dice):
    asked = moves.call(group, "Climb", group.mira, group.tam, mode="group", target=11, reason="The cliff")
    session = answer(group, dice, asked, group.mira, (6, 6)).session
    answer(group, dice, asked, group.tam, (2,))
    [verdict] = told(group.ana, session)
    assert "the group succeeds" in verdict


def test_an_obstacle_counts_every_try_also_those_of_earlier_sessions(group, dice):
    first = next_session(group)
    door = moves.call(group, "Pick Locks", group.mira, mode="obstacle", target=18, reason="The door")
    answer(group, dice, door, group.mira, (2, 2))
    answer(group, dice, door, group.mira, (), tries=11)
    assert told(group.ana, first)[0].endswith("12 tries failed.")
    second = next_session(group)
    last = answer(group, dice, door, group.mira, (), tries=2)
    moves.play(group.gm, "correct", last, target=5)
    assert told(group.ana, first)[0].endswith("12 tries failed.")
    assert told(group.ana, second)[0].endswith("Mira made it, after 14 tries.")
