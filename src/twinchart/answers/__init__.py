"""One module per kind of answer, with the readers of replies."""
