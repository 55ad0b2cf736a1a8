"""Train a fault away: LoRA adapters, twin training and a reward."""
