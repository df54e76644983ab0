"""One file a stage.

A stage's function runs on a worker: it reads artifacts, calls the library and writes an artifact.
The function that flows call picks the stage's inputs from the plan, and starts its tasks.
"""
