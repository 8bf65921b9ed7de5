"""The constants that work without cv2. All others pass through to it."""

from .color_maps import *
from .colors import *
from .depths import *
from .flags import *
from .flow import *
from .fourier import *
from .matrices import *
from .regions import *
from .stereo import *
