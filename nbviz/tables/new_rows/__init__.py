"""A second file, to be classified: its columns are matched to the training table's."""
