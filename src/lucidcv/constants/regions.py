"""Constants of connected components and distances."""
