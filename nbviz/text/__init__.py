"""Numbers, escaping, worked arithmetic and exported code, as text."""
