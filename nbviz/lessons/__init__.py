"""A module or a folder for each route: (data set, view) -> scene, sentences and a question."""
