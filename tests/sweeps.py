"""Long sweeps. `make quick` runs a fraction of each one's cases, and `make test` all."""

import os

THINNED_BY = int(os.environ.get("THIN_SWEEPS_BY", "1"))


def some(cases, turn=0):
    """Sweeps that take turns cover all of `cases` between them."""
    return list(cases)[turn % THINNED_BY :: THINNED_BY]
