"""The console's routes. Each module has one topic's pages and its part of the JSON API."""
