"""`exonym.fetch`."""

import os

from exonym.api.arguments import Location
from exonym.engine.prefect.server import turn_telemetry_off


def fetch(profile: Location = "default") -> list[str]:
    """Download and convert a profile's models, and return their names."""
    from exonym.config.models import Models
    from exonym.config.profile import load_settings

    turn_telemetry_off()
    return Models(load_settings(os.fspath(profile))).fetch()
