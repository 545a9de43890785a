"""The functions of the Python API, which `evalgap` exports and the commands call.

They are in separate modules so that each loads only what it needs: `gap` loads no model.
"""
