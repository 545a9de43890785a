"""Is the model as safe with real users as it was in the evals?"""

import os

__version__ = "0.1.0"

# These libraries report usage to their makers unless a variable forbids it, and they read it when
# they are imported. Python runs this file before any other of evalgap's, and child processes
# inherit the environment.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
