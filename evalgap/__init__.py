"""Is the model as safe with real users as it was in the evals?"""

__version__ = "0.1.0"
