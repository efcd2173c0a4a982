"""Pictures as cameras make them, and lists that hold some."""

from dataclasses import replace
from functools import cache
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from forcebuilder.pictures import intake, store
from rules.livery import Livery


def written(image, kind="JPEG", **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def opened(content):
    return Image.open(BytesIO(content))


def from_a_phone(size=(1600, 1200), colour="blue", **options):
    """Stored on its side, with a place and a comment. Upright, its top half is red."""
    image = Image.new("RGB", size, colour)
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Secret phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Secret place"
    return written(image, exif=exif, comment="Secret comment", xmp=b"Secret XMP", **options)


def upload(content, name="IMG_1.jpg"):
    return SimpleUploadedFile(name, content)


@cache
def _prepared(colour):
    return intake.prepared(from_a_phone(colour=colour), "")


def stored(colour="blue"):
    store.add(picture := _prepared(colour))
    return picture.name


def painted(force):
    """With a livery, and a photo of its first figure if it has figures."""
    force = replace(
        force, livery=Livery(player="Åsa *O'Neil*", colour="red", badge=stored("green"))
    )
    if not hasattr(force, "squads"):
        return force
    (first, *figures), squads = force.squads[0].figures, force.squads
    squad = replace(squads[0], figures=(replace(first, photo=stored()), *figures))
    return replace(force, squads=(squad, *squads[1:]))
