"""HTTP ingest: exchanges that are posted to the admin port."""
