"""What a plan would ask, cost and settle, worked out with no model call."""
