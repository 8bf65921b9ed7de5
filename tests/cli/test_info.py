import json

from helpers import run_python

import lucidcv
from lucidcv.runtime import current_device
from lucidcv.runtime.discovery import survey


def devices_in(ended):
    return [device for platform in json.loads(ended.out)["platforms"] for device in platform["devices"]]


def test_text_lists_every_device_and_marks_the_chosen(lucidcv_command):
    ended = lucidcv_command("info")
    assert ended.status == 0
    assert all(device.name in ended.out for device in survey().devices)
    assert f"* {current_device().name}" in ended.out
    assert f"Chosen: {current_device()}: " in ended.out


def test_json_holds_the_limits(lucidcv_command):
    (chosen,) = [device for device in devices_in(lucidcv_command("info", "--json")) if device["chosen"]]
    assert chosen["max_work_group_size"] == lucidcv.ocl.Device.getDefault().maxWorkGroupSize()
    assert chosen["max_allocation_bytes"] == lucidcv.ocl.Device.getDefault().maxMemAllocSize()


def test_a_listed_selector_chooses_its_device(lucidcv_command):
    (before,) = [device for device in devices_in(lucidcv_command("info", "--json")) if device["chosen"]]
    ended = lucidcv_command("info", "--json", "--device", before["selector"])
    assert before in devices_in(ended)
    assert json.loads(ended.out)["chosen"]["reason"] == f"--device asks for {before['selector']!r}"


def test_a_device_that_is_not_there(lucidcv_command):
    ended = lucidcv_command("info", "--json", "--device", "::[red]nothing")
    assert ended.status == 1
    assert "[red]nothing" in json.loads(ended.out)["error"]
    assert current_device().name in ended.err


def test_without_a_driver_the_error_gives_the_cure():
    code = "import runpy, sys; sys.argv[1:] = ['info']; runpy.run_module('lucidcv', run_name='__main__')"
    ended = run_python(code, check=False, OPENCV_OPENCL_RUNTIME="disabled", OPENCV_OPENCL_DEVICE=None)
    assert ended.returncode == 1
    assert "Chosen: none" in ended.stdout
    assert len(ended.stderr.splitlines()) == 1
    assert "install" in ended.stderr


def test_version(lucidcv_command):
    assert lucidcv_command("--version") == (0, f"lucidcv {lucidcv.lucidcv_version}\n", "")


def test_the_list_of_commands_has_whole_sentences(lucidcv_command):
    listed = lucidcv_command("--help").out.partition("Commands:")[2]
    assert "match-all" in listed and "..." not in listed
