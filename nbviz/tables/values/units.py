"""The units that a number may carry, and the few that are converted into each other."""

import re

from nbviz.model.tokens import normalized

CURRENCIES = "$€£¥₹"
MAGNITUDES = {
    **dict.fromkeys(["K", "k", "thousand"], 1e3),
    **dict.fromkeys(["M", "mn", "million"], 1e6),
    **dict.fromkeys(["B", "bn", "billion"], 1e9),
}
SECONDS = {
    **dict.fromkeys(["s", "sec", "secs", "second", "seconds"], 1),
    **dict.fromkeys(["min", "mins", "minute", "minutes", "m"], 60),
    **dict.fromkeys(["h", "hr", "hrs", "hour", "hours"], 3600),
    **dict.fromkeys(["days", "day", "d"], 86_400),
}

_UNIT = re.compile(
    r"[%‰$€£¥₹]|°[CF]?|[kcmμun]?m[23]?|[kmμun]?g|[mcd]?[lL]|[mμn]?s|secs?|mins?|h|hrs?|yrs?"
    r"|in|ft|mi|lbs?|oz|[kM]?Hz|[kMGT]B|k?Wh?|m?V|[hk]?Pa|kJ|k?cal|mmHg|dB|ppm|bpm|mph|rpm|px"
    r"|(?:year|month|week|day|hour|minute|second)s?|USD|EUR|GBP|[a-zμ]{1,4}/[a-zA-Z]{1,3}[23]?"
)


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(normalized("NFKC", text)))


def has_magnitude(unit: str) -> bool:
    return unit.strip(CURRENCIES) in MAGNITUDES


def conversion(unit: str, wanted: str) -> float | None:
    """What a number in `unit` is multiplied by. None unless both are times, or like K and $M."""
    if unit == wanted:
        return 1.0
    if len(set(CURRENCIES) & set(unit + wanted)) > 1:
        return None
    unit, wanted = unit.strip(CURRENCIES), wanted.strip(CURRENCIES)
    # Beside days, m may well be months.
    if "m" in (unit, wanted) and {unit[:1], wanted[:1]} == {"m", "d"}:
        return None
    for sizes in (MAGNITUDES | {"": 1}, SECONDS):
        if unit in sizes and wanted in sizes:
            return sizes[unit] / sizes[wanted]
    return None
