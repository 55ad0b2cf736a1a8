"""The tumor board: whether the recommendation moves when the chart does."""
