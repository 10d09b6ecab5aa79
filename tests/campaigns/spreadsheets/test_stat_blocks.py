"""The reader of stat blocks takes the printed numbers, and names what it leaves out."""

import inspect
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.spreadsheets import stat_blocks
from campaigns.spreadsheets.stat_blocks import plain_text, read_actions, read_blocks, read_totals
from campaigns.support.formulas import read_formula
from campaigns.support.problems import BadFile
from campaigns.templatetags.prose import prose
from tests.campaigns.spreadsheets.stat_block_texts import FROM_A_PDF, MARKDOWN, NEWER

SCORES = "STR DEX CON INT WIS CHA\n18 (+4) 8 (−1) 14 (+2) 3 (−4) 11 (+0) 1 (−5)"
HIT = "Claw. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: "
RAT = "Rat\nAC 10\nHP 2\n"


def rows(text):
    headings, *others = read_blocks(text).rows.values()
    return [dict(zip(headings, row, strict=True)) for row in others]


def weapons(text):
    keys = ("formula", "kind", "save_target", "save_share")
    return {
        each.name: (each.skill or each.total, *(each.fields[key] for key in keys if key in each.fields))
        for each in read_actions(text).weapons
    }


LAYOUTS = {
    "pdf": FROM_A_PDF,
    "markdown": MARKDOWN,
    "newer": NEWER,
    "windows": FROM_A_PDF.replace("\n", "\r\n").replace(" ", "\u00a0"),
    "title and page numbers": "Monsters of the Pottery\n\n41\n" + FROM_A_PDF + "42\n",
    "one line": " ".join(FROM_A_PDF.replace("-\n", "").split()),
    "html": "".join(f"<p><b>{line}</b></p>" for line in NEWER.splitlines()),
    "a score a line": FROM_A_PDF.replace(
        SCORES, "STR\n18\n(+4)\nDEX\n8\n(-1)\nCON\n14\n(+2)\nINT\n3\n(-4)\nWIS\n11\n(0)\nCHA\n1\n(-5)"
    ),
    "scores in a line": FROM_A_PDF.replace(SCORES, "Str 18, Dex 8, Con 14, Int 3, Wis 11, Cha 1"),
    "rows of saves": FROM_A_PDF.replace(
        f"{SCORES}\nSaving Throws Con +5",
        "STR DEX CON INT WIS CHA\nScore 18 8 14 3 11 1\nMod +4 -1 +2 -4 +0 -5\nSave +4 -1 +5 -4 +0 -5",
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    [row] = rows(LAYOUTS[layout])
    assert list(row.values())[:9] == ["Kiln Warden", "18", "8", "14", "3", "11", "1", "16", "45"]
    assert read_totals(row["Saving Throws"]) == {"Con": 5}
    assert read_totals(row["Skills"]) == {"Athletics": 6, "Animal Handling": -1}
    assert read_actions(row["Actions"]).attacks_a_turn == 2
    assert weapons(row["Actions"]) == {
        "Poker": (6, "1d8+4+1d4", "melee"),
        "Shard": (1, "1d6-1", "ranged"),
        "Open the Door": ("Dexterity", "4d6", "spell", 13, "half"),
    }


@pytest.mark.parametrize(
    ("hit", "formula", "left_out"),
    [
        ("1 piercing damage.", "1", ""),
        ("1 piercing damage plus 7 (3d4) poison damage.", "1+3d4", ""),
        ("1d6+2 slashing damage and 2d6 cold damage", "1d6+2+2d6", ""),
        ("12 (1d6 + 4 plus 1d8) piercing damage.", "1d6+4+1d8", ""),
        ("5 (2d4) slashing damage plus 3 (1d6) cold or fire damage.", "2d4+1d6", ""),
        ("The target takes 5 (2d4) acid damage.", "2d4", ""),
        (
            "4 (1d8) slashing damage, or 5 (1d10) slashing damage if used with two hands, "
            "plus 3 (1d6) fire damage.",
            "1d8+1d6",
            "5 (1d10) slashing damage if used with two hands",
        ),
        (
            "5 (2d4) Piercing damage—or 2 (1d4) Piercing damage if it is Bloodied—plus 3 (1d6) Acid damage.",
            "2d4+1d6",
            "2 (1d4) Piercing damage if it is Bloodied",
        ),
        (
            "4 (1d8) cold damage, plus 3 (1d6) cold damage if the target is wet.",
            "1d8",
            "if the target is wet",
        ),
        (
            "4 (1d8) piercing damage, and the target must make a DC 11 Constitution saving throw, "
            "taking 9 (2d8) poison damage on a failed save.",
            "1d8",
            "DC 11 Constitution saving throw; 9 (2d8) poison damage",
        ),
        (
            "The target is grappled (escape DC 12). It takes 3 (1d6) acid damage each turn.",
            "",
            "escape DC 12",
        ),
        ("The target must succeed on a DC 9 Wisdom saving throw or take 3 (1d6) damage.", "", "DC 9 Wisdom"),
        ("Force damage equal to 1d4 + its level.", "", "1d4 + its level"),
    ],
)
def test_a_hit_deals_only_the_damage_that_always_comes(hit, formula, left_out):
    assert weapons(HIT + hit) == {"Claw": (4, formula, "melee")}
    said = " ".join(read_actions(HIT + hit).left_out)
    assert left_out in said
    assert bool(said) == bool(left_out)


@pytest.mark.parametrize(
    ("text", "expected", "left_out"),
    [
        (
            "Spear (Hybrid Form Only). Melee or Ranged Weapon\nAttack: −1 to hit. Hit: 3 (1d6) damage.",
            {"Spear": (-1, "1d6", "melee")},
            ["Spear: Hybrid Form Only; also ranged"],
        ),
        (
            "Ice Throw. Ranged Spell Attack: +5 to hit. Hit: 1d8 damage",
            {"Ice Throw": (5, "1d8", "spell")},
            [],
        ),
        ("Tail slap: +3 to hit, range 30 ft., 1d4+1 damage", {"Tail slap": (3, "1d4+1", "ranged")}, []),
        (
            "Breaths (Recharge 6). It uses one of these.\n"
            "Hot Breath. Each must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) damage.\n"
            "Dull Breath. Each must succeed on a DC 11 Wisdom saving throw or sleep. "
            "A sleeper takes 2 (1d4) cold damage at the start of its turns.",
            {
                "Hot Breath": ("Dexterity", "2d6", "spell", 12, "none"),
                "Dull Breath": ("Wisdom", "", "spell", 11, "none"),
            },
            ["Breaths (Recharge 6)", "Dull Breath: 2 (1d4) cold damage at the start of its turns"],
        ),
        (
            "Spellcasting. It casts spells (spell save DC 12, +4 to hit with spell attacks).\n"
            "Reek. A creature nearby must succeed on a DC 10 Constitution saving throw or be poisoned.\n"
            "Burst. All make a DC 10 Dexterity saving throw. On a failure, they take 1d6 damage.\n"
            "Actions\nSwallow. It must make a DC 14 Constitution saving throw or regurgitate its meal.\n"
            "Reactions\nParry. It adds 2 to its AC.\n"
            "Legendary Actions\nIt can take 3 legendary actions.\n"
            "Stamp (Costs 2 Actions). All must succeed on a DC 15 Strength saving throw or fall prone.",
            {
                "Burst": ("Dexterity", "1d6", "spell", 10, "none"),
                "Stamp": ("Strength", "", "spell", 15, "none"),
            },
            ["Spellcasting", "Reek", "Swallow", "Parry", "Stamp: Costs 2 Actions"],
        ),
        (HIT + "900 (900d6) damage.", {}, ["Claw"]),
        (f"{HIT}1 damage.\nLegendary Actions\nClaw. It claws once.", {"Claw": (4, "1", "melee")}, []),
        ("—", {}, []),
    ],
)
def test_actions_are_taken_or_named(text, expected, left_out):
    assert weapons(text) == expected
    assert read_actions(text).left_out == left_out


@pytest.mark.parametrize(
    ("words", "count", "is_quoted"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", 3, False),
        ("It makes three claw attacks and one bite attack.", 4, False),
        ("It makes two unarmed strikes.", 2, False),
        (
            "It makes one Horn attack, one Hoof attack, and two Tail attacks, or it makes two Ray attacks.",
            4,
            True,
        ),
        ("It makes two Staff attacks, two Bolt attacks, or one of each.", 2, True),
        ("It attacks twice.", 2, False),
        ("It can use its Frightful\nPresence. It then makes three attacks.", 3, True),
        ("It makes two sword attacks or three bow attacks.", 2, True),
        ("It makes four attacks with its vines, uses Haul, and makes one attack with its beak.", 5, True),
        ("It makes two axe attacks. If it has a knife drawn, it can also make a knife attack.", 2, True),
        ("It makes as many bite attacks as it has heads.\nHeads. It has four heads.", 4, True),
        ("It makes 1d4 touch attacks.", 1, True),
        ("It makes twelve attacks.", 9, True),
    ],
)
def test_a_multiattack_is_counted_and_quoted_if_it_says_more(words, count, is_quoted):
    actions = read_actions(f"Multiattack. {words}")
    assert actions.attacks_a_turn == count
    assert any(f"counted as {count}, from “It " in each for each in actions.left_out) == is_quoted


def test_totals_are_read_whole_or_refused():
    assert read_totals("<p>Sleight of Hand +4 (+6 at night); con: 3</p>") == {"Sleight of Hand": 4, "con": 3}
    assert read_totals("—") == {}
    with pytest.raises(ValueError, match="“Stealth” is not a name with its total"):
        read_totals("Perception +3, Stealth")


def test_html_becomes_lines_and_other_text_stays_as_it_is():
    assert (
        plain_text("<p><em>Bite.</em> 1 &lt; 2 < 3</p><p>Two<br>lines</p>") == "Bite. 1 < 2 < 3\nTwo\nlines"
    )
    assert plain_text("<Rat> &copy R&D") == "<Rat> &copy R&D"


def test_several_blocks_each_keep_their_own_text():
    web = "Web. The web has\nAC 10 and\nHP 5.\n"
    first, second, third = rows(
        f"Chapter 2\n{RAT}{web}\n{MARKDOWN}\nHuge Giant Crab\nHuge beast, shy\nHP 9\nAC 8"
    )
    assert first["Description"] == f"Chapter 2\n{RAT}{web}".strip()
    assert second["Description"] == MARKDOWN.strip()
    assert (third["Name"], third["Defence"], third["Health"]) == ("Huge Giant Crab", "8", "9")


def test_the_description_keeps_its_lines_but_not_those_of_a_narrow_column():
    html = prose(rows(FROM_A_PDF)[0]["Description"])
    assert "Speed 25 ft.<br" in html
    assert "reach 10 ft., one target. Hit: 8 (1d8 + 4) bludgeon-ing damage" in html
    assert "slashing damage.<br" in html
    assert "<li>" not in html


def test_the_notes_name_what_is_unsure_or_missing():
    text = (
        "Wolf\nAC 11 as a man, 12 as a wolf\nHP 5 + 5 a level\nSpeed 40 ft.\nSkills Stealth +4 (+6 at night)"
    )
    assert read_blocks(text).notes == [
        "“Wolf”: its defence is the first number of “11 as a man, 12 as a wolf”.",
        "“Wolf”: its health is the first number of “5 + 5 a level”.",
        "“Wolf”: no score was found for Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma.",
        "“Wolf”: “(+6 at night)” under Skills is only in the description.",
        "These lines are only in the description: “Speed”.",
    ]


REFUSED = {
    "No stat block was found": "The miller has a secret, and 12 hit points.",
    "Line 2: this stat block has no name": "Large beast, unaligned\nAC 12\nHP 9",
    "after “Kiln Warden” lacks a number": FROM_A_PDF + NEWER.replace("HP 45", "HP half its maker’s"),
    "not in the style of the fifth edition": "Rat\nAC 15; Fort +6, Ref +7\nHP 8",
    "up to 1,000,000 characters": RAT * 100_000,
    "at most 500 characters": RAT * 501,
    "“Rat” is over 30,000 characters": RAT + "squeak " * 5000,
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_cannot_be_read_is_refused_with_the_reason(message):
    with pytest.raises(BadFile, match=message):
        read_blocks(REFUSED[message])


@pytest.mark.parametrize("damage", ["dam\u00ad\r\nage", "dam -\nage", "dam\x02age", "dam\ufffeage"])
def test_a_pdfs_hyphens_and_a_scans_dice_are_read(damage):
    [claw] = read_actions(f"{HIT}7 (ld8 + 3) slashing {damage} plus 3 (Id6) fire {damage}.").weapons
    assert claw.fields["formula"] == "1d8+3+1d6"


def test_dice_that_a_page_break_has_cut_off_are_named():
    actions = read_actions(f"{HIT}7 (1d8 + 3) slashing damage plus 3 (1d6) fire\nChapter 4\ndamage.")
    assert "3 (1d6) fire" in actions.left_out[0]


@pytest.mark.parametrize("beside", ["HP 9", f"{HIT}1 damage."])
def test_two_columns_that_were_copied_across_are_refused(beside):
    with pytest.raises(BadFile, match="one column at a time"):
        read_blocks(f"Rat\nAC 10\nHP 2 {beside}\n{SCORES}")


def test_no_pattern_repeats_without_a_bound():
    modules = [each for _, each in inspect.getmembers(stat_blocks, inspect.ismodule)]
    values = [value for module in modules for value in vars(module).values()]
    patterns = [each.pattern for each in values if isinstance(each, re.Pattern)]
    assert len(patterns) > 20
    for pattern in patterns:
        assert not re.search(r"[*+]|,\}", re.sub(r"\\.|\[(?:\\.|[^\]])*\]", "", pattern)), pattern


@st.composite
def damaged_blocks(draw):
    text = draw(st.sampled_from(list(LAYOUTS.values())))
    scraps = st.text(max_size=5) | st.sampled_from(
        [RAT, "\n", "0", "999", "<![", "</p>", "&#0;", "İ", "ſ", "٣"]
    )
    for _ in range(draw(st.integers(1, 8))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(scraps) + text[start + draw(st.integers(0, 30)) :]
    return text


@settings(max_examples=200, derandomize=True, deadline=None)
@given(damaged_blocks())
def test_a_damaged_block_is_refused_or_gives_cells_that_can_be_read(text):
    with suppress(BadFile):
        for row in rows(text):
            assert row["Health"].isdecimal()
            assert all(-100 < total < 100 for total in read_totals(row["Skills"]).values())
            actions = read_actions(row["Actions"])
            assert 1 <= actions.attacks_a_turn <= 9
            for weapon in actions.weapons:
                assert not read_formula(weapon.fields["formula"]).names
                assert (weapon.total is None) == ("save_target" in weapon.fields)
