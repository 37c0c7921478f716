"""Which column is the class, and what kind of feature each of the others is."""
