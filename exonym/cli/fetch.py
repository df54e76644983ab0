"""`exonym fetch`."""

import exonym
from exonym.cli.mine import Profile


def fetch(profile: Profile = "default") -> None:
    """Download and convert a profile's models, so that later runs need no network."""
    for name in exonym.fetch(profile):
        print(f"{name} is ready.")
