"""Element-wise expressions, and the OpenCL C that computes them. Needs no device."""
