"""What Exonym's deployments are called."""

from exonym.languages.pair import LanguagePair

ON_DEMAND = "on-demand"


def deployment_name(language: str) -> str:
    return str(LanguagePair.into(language))
