"""Reads the rows of users' files, in each format that holds rows."""
