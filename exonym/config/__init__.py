"""Settings, profiles, schedules, and the checked plan of a run."""
