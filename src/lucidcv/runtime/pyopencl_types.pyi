# For the annotations of what hands PyOpenCL's objects to users. At run time, PyOpenCL may fail to import.
from pyopencl import CommandQueue as CommandQueue
from pyopencl import Context as Context
from pyopencl.array import Array as Array
