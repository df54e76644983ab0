"""What Exonym's deployments are called."""

ON_DEMAND = "on-demand"


def deployment_name(language: str) -> str:
    return f"en-{language}"
