from django.http import QueryDict

from campaigns.support.edits import Conflict
from campaigns.support.forms import EditForm, NameField
from campaigns.support.refusal import Refusal
from rolls.models import Cue, Scene
from rolls.models.prep import MAX_CAST
from rolls.play.forms.base import TableForm
from rolls.play.forms.casting import CountingForm
from rolls.play.forms.fields import Text, drop_down
from rolls.play.scene import Preparing
from rolls.play.visit import Visit


class SceneForm(EditForm):
    name = NameField("Title")
    text = Text(Scene, "text", "To read aloud", 6, "Players get this and the title when you post it.")
    notes = Text(Scene, "notes", "Your notes", 9, "Players never get these.")

    def __init__(self, data: QueryDict | None, scene: Scene | None) -> None:
        super().__init__(data, vars(scene) if scene else {})
        self.fields["name"].widget.attrs["autofocus"] = scene is None
        for name in ("text", "notes"):
            # A browser would cut a long paste short unasked.
            del self.fields[name].widget.attrs["maxlength"]
            self.fields[name].widget.attrs["dir"] = "auto"
        self.lay_out("name", "text", "notes")
        # What someone else saved while the form was open: each field's label and text.
        self.newer: list[tuple[object, str]] = []

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, Conflict):
            self.newer = [(self.fields[name].label, text) for name, text in refusal.current.items()]
            self._mark(refusal.current, f"{refusal} The newer text is below. Save again to replace it.")
        else:
            super().refuse(refusal)


class CastForm(CountingForm):
    edits = True

    def __init__(self, data: QueryDict | None, visit: Preparing) -> None:
        super().__init__(data, visit)
        in_scene = self.roster.counts
        self.started_from = sorted(in_scene.items())
        # Whoever comes here is looking for the others.
        self.spare = {}
        self.add_counts(in_scene)
        self.npcs.sort(key=lambda each: each.pk not in in_scene)

    def clean(self) -> None:
        super().clean()
        if len(self.counts()) > MAX_CAST:
            self.add_error(None, f"A scene's cast has at most {MAX_CAST} different NPCs.")


class PlaceForm(TableForm):
    """Asks which scene a cue goes to."""

    def __init__(self, data: QueryDict | None, visit: Visit, cue: Cue) -> None:
        super().__init__(data, visit)
        scenes = visit.campaign.scenes.values_list("pk", "position", "name")
        self.fields["scene"] = drop_down("Scene", [(pk, f"{number}. {name}") for pk, number, name in scenes])
        self.fields["scene"].required, self.initial["scene"] = True, cue.scene_id
