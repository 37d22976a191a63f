"""The commands of the kitty graphics protocol that the game uses."""

import base64
import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from termcast.render.pixels import Pixels, unpack

QUERY = b"\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
QUERY_REPLY = "_Gi=31;OK"
# kitty before 0.48 drops any command that has a usage hint, this one included.
HINT_QUERY = b"\x1b_Gi=32,s=1,v=1,a=q,t=d,f=24,N=1;AAAA\x1b\\"
HINT_QUERY_REPLY = "_Gi=32;OK"
END_OF_COMMAND = b"\x1b\\"
DELETE_SHOWN = b"\x1b_Ga=d,d=A,q=2\x1b\\"  # every image on the screen, and its data

# An image at this depth or lower lies under any cell that has a background colour, such as a word.
UNDER_WORDS = -1_073_741_825

_CHUNK = 4096  # the most that one command may carry


def indexed_png(indices: NDArray[np.uint8], colours: Pixels, effort: int) -> bytes:
    """Encode an image with a palette as a PNG. `effort` is zlib's level."""
    image = Image.fromarray(indices)
    image.putpalette(unpack(colours).tobytes())
    return _saved(image, effort)


def exact_png(pixels: Pixels, effort: int) -> bytes:
    """Encode pixels as a PNG in full colour. `effort` is zlib's level."""
    return _saved(
        Image.frombytes("RGB", pixels.shape[::-1], pixels.tobytes(), "raw", "BGRX"), effort
    )


def smallest_exact_png(pixels: Pixels, effort: int) -> bytes:
    """Encode a small image as a PNG, with a palette if it can, which halves the bytes."""
    colours, indices = np.unique(pixels, return_inverse=True)
    if len(colours) > 256:
        return exact_png(pixels, effort)
    return indexed_png(indices.astype(np.uint8), colours, effort)


def _saved(image: Image.Image, effort: int) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=effort)
    return file.getvalue()


def show(
    png: bytes, columns: int, rows: int, number: int = 0, depth: int = 0, transient: bool = False
) -> bytes:
    """Stretch an image over so many cells from the cursor, in place of any with its number.

    The cursor stays where it is. kitty keeps a `transient` image out of its disk cache.
    """
    data = base64.b64encode(png)
    keys = b"a=T,f=100,C=1,c=%d,r=%d,z=%d," % (columns, rows, depth)
    if number:
        keys += b"i=%d,p=%d," % (number, number)  # iTerm2 tells placements apart by `p` alone
    if transient:
        keys += b"N=1,"
    commands = []
    for start in range(0, len(data), _CHUNK):
        more = start + _CHUNK < len(data)
        commands.append(b"\x1b_G%sq=2,m=%d;%s\x1b\\" % (keys, more, data[start : start + _CHUNK]))
        keys = b""
    return b"".join(commands)


def delete(number: int) -> bytes:
    """Return the command that removes an image from the screen and the terminal's memory."""
    return b"\x1b_Ga=d,d=I,i=%d,q=2\x1b\\" % number
