"""Prefect flows: wiring only."""

from exonym.engine.prefect.server import turn_telemetry_off

turn_telemetry_off()
