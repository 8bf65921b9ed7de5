"""OpenCV's core module."""
