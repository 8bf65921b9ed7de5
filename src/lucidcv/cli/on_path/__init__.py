"""`lucidcv run` puts this folder on PYTHONPATH, so each module here hides the installed one of its name."""
