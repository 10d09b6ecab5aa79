"""Small pictures, and ways to send them."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from rolls.models import Scene


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def drawn(kind="PNG", size=(60, 40), colour="teal", **options):
    return saved(Image.new("RGB", size, colour), kind, **options)


def choose(person, scene, data, **fields):
    shown = Scene.objects.get(pk=scene.pk).picture_id or ""
    return person.post(
        "choose_picture", scene, **{"file": SimpleUploadedFile("map", data), "shown": shown} | fields
    )


def give_picture(group, scene, data=None):
    """Upload a picture as the GM, and return its id."""
    response = choose(group.gm, scene, data or drawn())
    assert response.status_code == 204, response.text
    scene.refresh_from_db()
    return scene.picture_id
