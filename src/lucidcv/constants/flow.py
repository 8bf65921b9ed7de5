"""Constants of optical flow."""
