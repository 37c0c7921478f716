"""What is in a site's packed files."""

import base64
import gzip
import re


def unpacked(text):
    """Of a file, or of an address, that holds one packed text."""
    return gzip.decompress(base64.b64decode(re.search(r'base64,([^"]+)', text)[1])).decode()


def all_text(files):
    """But for the scripts, which are the same in every site."""
    steps = [unpacked(text) for name, text in files.items() if name.startswith("steps/")]
    return "\n".join([*steps, *(text for name, text in files.items() if name[-3:] != ".js")])
