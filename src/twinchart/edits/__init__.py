"""From a case to its twin. core/edit.py says what an edit is, and catalogue.py lists them all."""
