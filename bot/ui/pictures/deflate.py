"""zlib's functions, from a library that is several times as quick."""

try:
    from isal.isal_zlib import compress, crc32, decompress
except ImportError:  # It has no build for this processor.
    from zlib import compress, crc32, decompress

__all__ = ["compress", "crc32", "decompress"]
