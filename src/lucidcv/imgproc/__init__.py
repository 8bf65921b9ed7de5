"""OpenCV's image processing module."""
