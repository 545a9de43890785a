"""Users' files of records: read, checked and stored."""
