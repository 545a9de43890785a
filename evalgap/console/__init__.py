"""The admin port: the web console, the JSON API, metrics and HTTP ingest.

None of it is reachable through the proxy's port.
"""
