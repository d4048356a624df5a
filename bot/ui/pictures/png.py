"""A palette image as a PNG. Pillow's own writer takes six times as long, for the same size."""

import struct

from PIL import Image

from bot.ui.pictures.deflate import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_LEVEL = 2


def encode(image: Image.Image, palette: bytes) -> bytes:
    width, height = image.size
    # Each row begins with its filter, 0 for none: the padding of the row before it will do.
    rows = b"\0" + memoryview(image.tobytes("raw", "P", width + 1))[:-1]
    chunks = {
        b"IHDR": struct.pack(">2I5B", width, height, _BITS, _INDEXED, 0, 0, 0),
        b"PLTE": palette,
        b"IDAT": compress(rows, _LEVEL),
        b"IEND": b"",
    }
    return b"".join([_SIGNATURE, *(_chunk(kind, body) for kind, body in chunks.items())])


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", crc32(kind + body))
