"""OpenCV's features module."""
