"""What a cancer chart says, and the standard care for it. Mutations, the judge and `sim:sound` share it."""
