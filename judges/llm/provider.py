"""Names that have moved to `evalgap.llm`."""

from evalgap.llm import Completion, Failure

__all__ = ["Completion", "Failure"]
