"""The worker: judges and stores samples, and runs the scheduled jobs."""
