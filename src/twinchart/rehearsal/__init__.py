"""What a run would ask, cost and be able to settle, worked out with no model."""
