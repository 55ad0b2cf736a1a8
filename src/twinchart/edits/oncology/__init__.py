"""Mutations of a cancer chart, each of which should change the treatment."""
