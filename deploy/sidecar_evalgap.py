#!/opt/evalgap/bin/python
"""The sidecar image's `evalgap`, in which a missing package is no accident."""

import sys

from evalgap.cli import main
from evalgap.cli.output import complain

try:
    main()
except ModuleNotFoundError as error:
    complain(
        f"this needs {error.name}, and the sidecar image has only what `proxy` and `status` use; "
        "run it in the full image, as in a worker's pod"
    )
    sys.exit(2)
