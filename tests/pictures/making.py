"""Small pictures, and ways to send them."""

import io

from PIL import Image


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def drawn(kind="PNG", size=(60, 40), colour="teal", **options):
    return saved(Image.new("RGB", size, colour), kind, **options)
