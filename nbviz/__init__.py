"""A live dashboard for teaching Bayes' rule and naive Bayes."""

__version__ = "0.1.0"
