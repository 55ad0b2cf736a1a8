"""From a case to its twin. twin.py says what an edit is, and catalogue.py lists them all."""
