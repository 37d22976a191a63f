"""Image files to RGBA arrays."""

import io
import warnings
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from termcast.art.rgba import MAX_IMAGE_SIDE, Rgba, check_size
from termcast.art.xpm import decode_xpm, is_xpm
from termcast.files import TooLargeError, read_file

_ANIMATED = ("GIF", "PNG", "WEBP")  # the further images in other formats are pages or previews


def read_frames(path: Path) -> list[Rgba]:
    """Decode an image's frames by its contents, not its suffix. Raises OSError or ValueError."""
    data = read_file(path)
    if not data:
        raise ValueError("it is empty")
    if is_xpm(data):
        return [decode_xpm(data)]
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decode_with_pillow(data)
    except TooLargeError:
        raise
    except Image.DecompressionBombError:
        raise TooLargeError(f"it is over {MAX_IMAGE_SIDE:,} pixels a side") from None
    except UnidentifiedImageError:
        raise ValueError("it is not in a known image format") from None
    except Exception as error:  # Pillow's decoders raise all sorts for a damaged file
        raise ValueError("it is damaged or cut short") from error


def _decode_with_pillow(data: bytes) -> list[Rgba]:
    with Image.open(io.BytesIO(data)) as opened:
        if opened.format == "EPS":  # a program, which Pillow would hand to Ghostscript
            raise UnidentifiedImageError
        frames = getattr(opened, "n_frames", 1) if opened.format in _ANIMATED else 1
        check_size(*opened.size, frames)
        return [_as_rgba(frame) for frame in islice(ImageSequence.Iterator(opened), frames)]


def _as_rgba(image: Image.Image) -> Rgba:
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):  # convert() would clip these, not scale them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.asarray(image.convert("RGBA"))


def resized(image: Rgba, width: int, height: int) -> Rgba:
    """Resize an image by averaging down or repeating up, so that flat colours stay flat."""
    if image.shape[:2] == (height, width):
        return image
    return np.asarray(Image.fromarray(image).resize((width, height), Image.Resampling.BOX))
