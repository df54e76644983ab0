"""What Exonym's deployments are called. A language's has the name of its pair."""

ON_DEMAND = "on-demand"
