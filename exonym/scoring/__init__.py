"""The small fitted models: named features, their weights, and fitting."""
