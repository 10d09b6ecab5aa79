from rolls.applying.relisting import relisting
from rolls.applying.services import follow
from rolls.models import Entry
from rolls.play.visit import Visit
from tests.moves import newest, play
from tests.pages import soup, words


def rolled(brawl, dice, total, person=None, **data):
    """Make a free roll with this total, from 1 to 20: Mira's, unless another `person` rolls."""
    dice(total)
    character = () if person else (brawl.mira,)
    play(person or brawl.ana, "free_roll", *character, formula="1d20", **data)
    return newest(kind="free")


def picks(shares):
    """The form's fields for these characters and their shares."""
    return {"to": [each.pk for each in shares], **{f"share-{each.pk}": shares[each] for each in shares}}


def apply(person, roll, *characters, **data):
    return play(person, "apply_roll", roll, to=[each.pk for each in characters], **data)


def follow_save(roll, character, **state):
    with relisting(roll):
        follow(Visit(character.player), roll, character, **state)


def listed(person, roll):
    """The lines of the roll's card that say on whom it landed."""
    return [words(line) for line in soup(person.get("log")).select(f"#e{roll.pk} .recipient")]


def offered(person, roll):
    form = soup(person.get("apply_roll", roll))
    return [words(each) for each in form.select(".share-row > .chip, option:not([value=''])")]


def entries():
    return Entry.objects.count()
