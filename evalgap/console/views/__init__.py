"""One module for each subject, with its pages beside its part of the JSON API."""
