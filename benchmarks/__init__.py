"""Timings of what a learner waits for. They need requirements-bench.txt and Chromium."""
