"""Prefect flows: wiring only."""

from exonym.services.prefect_server import turn_telemetry_off

turn_telemetry_off()
