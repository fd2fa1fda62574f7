"""People's labels, kept in a run's `labels` folder: the sample, and the history of labelling."""

FOLDER = "labels"
FORMAT_VERSION = 1
