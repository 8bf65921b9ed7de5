import pytest

import lucidcv as cv


@pytest.fixture(params=[1024, 1], ids=["usual groups", "groups of one"])
def any_group(request):
    with cv.ocl.limits(work_group_size=request.param):
        yield
