"""The calls that `holecard setup`, `doctor` and `run` make to Discord, outside the gateway."""
