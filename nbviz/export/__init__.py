"""Things to take away: code, LaTeX and homework sheets."""
