"""The sequential test that decides when a gap fires an alert."""
