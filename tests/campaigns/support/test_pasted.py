import pytest

from campaigns.support.pasted import published

CUT = [
    ("A door. %%A mimic.%% It is shut.", "A door. It is shut."),
    ("A door. <!-- A mimic. -->\nIt is shut.", "A door.\nIt is shut."),
    ("A door.\n\n%%\nA mimic.\n\nIt bites.\n%%\n\nIt is shut.", "A door.\n\nIt is shut."),
    ("A door. %%A mimic.\n\nIt bites.", "A door."),
    ("A door. <!-- A mimic.\n\nIt bites.", "A door."),
    ("<!-- 50%% -->A door. %% --> mimic%%", "A door."),
    ("%%A mimic.%%", ""),
    ("100%% shut. %% A mimic. %%", "100%% shut."),
    ("%%A mimic, DC 15%% 100%% shut.", "100%% shut."),
    ("Door 2%% A mimic. %% is shut.", "Door 2 is shut."),
    ("Door 2%%A mimic.", "Door 2"),
    ("Roll [[1d20+5]] or [[1d6 / 2]] or [[8/(1d4)]]", "Roll 1d20+5 or 1d6 / 2 or 8/(1d4)"),
    ("|a|\n|-|\n%%mimic%%\n|b|", "|a|\n|-|\n|b|"),
    ("[//]: # (A mimic.)\nA door.", "A door."),
    ("Type `%%` first. %%A mimic.%%", "Type `%%` first."),
    ("```\nmap\n%% of a mimic\n```\nA door. %%A mimic.%%", "```\nmap\n```\nA door."),
    ("%%\n```\nA mimic.\n%%\nA door.", "A door."),
    ("It`s %%a mimic`s%% shut.", "It`s shut."),
    ("---\nfoe: mimic\n---\nA door.", "A door."),
    ("\ufeff\r\n--- \r\n# Mine\r\nThe foe:\r\n\r\n- 5%% mimic\r\n...\r\nA door.", "A door."),
    ("---\nfoe: mimic\n\nA door.", "A door."),
    ("A hall.\n\n---\ntags:\n  - mimic\nFoe: mimic\n---\nA door.", "A hall.\n\nA door."),
    ("```metadata\ntitle: Mimic\n```\nA door.", "A door."),
    ("[[Mimic|A door]] and [[Mimic#Bite|a chest]]", "A door and a chest"),
    ("| [[Mimic\\|door]] | shut |", "| door | shut |"),
    ("[[Mimic [big]|A door]]", "A door"),
    ("[[Mimic|A door", "A door"),
    ("[[Mimics/Door#Its teeth]], [[#Hall]], [[1d6/2]]", "Door, Hall, 1d6/2"),
    ("![[mimic.png|300]]\nA door.", "A door."),
    ("![Mimic](Foes/mimic.png) A door.", "A door."),
    ("[A door](Foes/The%20mimic%20(big).md#Bite) [opens](obsidian://open?file=Mimic)", "A door opens"),
    ("> [!warning]- Hall\n> A door.\n\n> [!note]\n> Shut.", "> Hall\n> A door.\n\n> Shut."),
    ("A ==red== door.", "A red door."),
    ("{{note,wide\nA door.\n}}\n::\n{{wide\nShut.\n}}\n\\page\n{{pageNumber,auto}}", "A door.\n\nShut."),
    ("A {{pen,color:red red}} door.", "A red door."),
]


@pytest.mark.parametrize(("typed", "shown"), CUT)
def test_readers_get_only_what_the_editor_would_show_them(typed, shown):
    assert published(typed) == shown
    assert published(shown) == shown


@pytest.mark.parametrize(
    "text",
    [
        "50% of d% --> 100%\r\n\r\n\r\n  Go: now",
        "---\nThe door opens.\n---\nGo.",
        "A hall.\n\n---\nMira: Run!\n---",
        "{{ 7*7 }} {{name}} {% now %} [[ [a] [!b]",
        "I'm 100%% sure he lied. Ask Tam.",
        "Dig ==> here <== first",
        "a==b and c==d, 2 == 2",
        "[The rules](https://a.test/rules.md)",
    ],
)
def test_other_text_is_left_as_it_is(text):
    assert published(text) == text
