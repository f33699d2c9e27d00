"""Device metrics, from a made-up sysfs and a mock of NVML."""

import sys
import unittest

from traced import HERE, ProfiledTest

MIB = 2**20

# The files and units are those of the kernel's Documentation/gpu/amdgpu (thermal and driver-misc):
# percent, bytes, millidegrees Celsius and microwatts.
RADEON = {
    "gpu_busy_percent": 42,
    "vcn_busy_percent": 7,
    "mem_busy_percent": 9,
    "mem_info_vram_total": 16384 * MIB,
    "mem_info_vram_used": 5120 * MIB,
    "hwmon/hwmon3/temp1_input": 54500,
    "hwmon/hwmon3/temp2_input": 61000,
    "hwmon/hwmon3/power1_average": 123250000,
    "hwmon/hwmon3/power1_cap": 300000000,
}
# A chip with neither an edge temperature nor an average power, and idle.
INSTINCT = {
    "gpu_busy_percent": 0,
    "mem_info_vram_used": 256 * MIB,
    "hwmon/hwmon11/temp2_input": 38000,
    "hwmon/hwmon11/power1_input": 141000000,
}
RADEON_VALUES = {"busy": 42, "temperature": 54.5, "power": 123.25, "memory": 5120}
INSTINCT_VALUES = {"busy": 0, "temperature": 38, "power": 141, "memory": 256}
NVIDIA_VALUES = {"busy": 97, "temperature": 71, "power": 312.5, "memory": 6144}
UNPOWERED_VALUES = {"busy": 0, "temperature": 30, "memory": 1}

# Ends once the monitor has written to the timeline twice, and so has polled.
AWAIT_POLLS = """
import glob, os, time
sizes = set()
while len(sizes) < 2:
    sizes.update(map(os.path.getsize, glob.glob(os.environ["PROFCORE_SESSION"] + "/*/events-*")))
    time.sleep(0.002)
"""
# Puts a pipe in a sensor's place, waits for it to be polled, and takes the sensor away.
ANSWER_ONCE = """
import os, sys
os.mkfifo("pipe")
os.rename("pipe", sys.argv[1])
with open(sys.argv[1], "w") as pipe:
    os.remove(sys.argv[1])
    pipe.write("88\\n")
"""


def only(values, *names):
    return {name: values[name] for name in names}


class MetricsTest(ProfiledTest):
    def add_amd(self, address, files):
        for name, value in files.items():
            self.write(f"host/sys/devices/pci0000:00/{address}/{name}", f"{value}\n")
        driver = self.write("host/sys/bus/pci/drivers/amdgpu/new_id", "").parent
        (driver / address).symlink_to(f"../../../../devices/pci0000:00/{address}")

    def add_nvidia(self, library):
        for bus in (41, 42, 43):
            self.write(f"host/proc/driver/nvidia/gpus/0000:{bus}:00.0/information", "")
        (self.folder / "host/sys").mkdir(exist_ok=True)
        (self.folder / "host/libnvidia-ml.so.1").symlink_to(HERE / library)

    def series(self, *options, command=(sys.executable, "-S", "-c", AWAIT_POLLS), env=None):
        """Every value of each GPU's counters, with memory in MiB."""
        host = self.folder / "host"
        env = {
            "ROCPROFSYS_SYSFS_ROOT": str(host / "sys"),
            "LD_LIBRARY_PATH": str(host),
            **(env or {}),
        }
        options = [
            "--use-process-sampling",
            "--process-sampling-freq=1000",
            "--memory-units=MiB",
            *options,
        ]
        self.profile(*command, env=env, options=options)
        found = {}
        for event in self.timeline():
            if event["ph"] == "C" and event["name"].startswith("GPU "):
                _, number, name = event["name"].split(" ", 2)
                [value] = event["args"].values()
                found.setdefault(int(number), {}).setdefault(name, []).append(value)
        return found

    def readings(self, *options, **more):
        found = self.series(*options, **more)
        return {gpu: {name: values[0] for name, values in found[gpu].items()} for gpu in found}


class Amd(MetricsTest):
    def setUp(self):
        super().setUp()
        self.add_amd("0000:c1:00.0", INSTINCT)
        self.add_amd("0000:03:00.0", RADEON)

    def test_devices_come_in_the_order_of_their_addresses(self):
        self.assertEqual(self.readings(), {0: RADEON_VALUES, 1: INSTINCT_VALUES})
        self.assertNotRegex(self.messages, "warning.*GPU|error")

    def test_devices_are_chosen_under_either_name(self):
        self.assertEqual(self.readings("--sampling-gpus=1"), {1: INSTINCT_VALUES})
        self.assertEqual(
            self.readings(env={"ROCPROFSYS_ROCM_SMI_DEVICES": "0"}), {0: RADEON_VALUES}
        )
        self.assertEqual(self.readings("--sampling-gpus=none"), {})
        self.assertEqual(self.readings("--sampling-gpus=1-2"), {1: INSTINCT_VALUES})
        self.assertIn("names GPU 2, but 2 can be polled", self.messages)

    def test_metrics_are_chosen_under_either_name(self):
        for options, wanted in [
            (["--rocm-smi-metrics=temp,power"], only(RADEON_VALUES, "temperature", "power")),
            (["--amd-smi-metrics=mem_usage"], only(RADEON_VALUES, "memory")),
            (["--rocm-smi-metrics=temp", "--amd-smi-metrics=busy"], {"busy": 42}),
            (["--amd-smi-metrics=all"], {**RADEON_VALUES, "video busy": 7}),
            (["--rocm-smi-metrics="], RADEON_VALUES),
            (
                ["--disable-categories=device_temp,device_power"],
                only(RADEON_VALUES, "busy", "memory"),
            ),
            (["--amd-smi-metrics=none"], None),
            (["--no-use-rocm-smi"], None),
            (["--no-use-amd-smi"], None),
        ]:
            self.assertEqual(self.readings(*options).get(0), wanted, options)

    def test_a_sensor_that_gives_no_number_is_left_out(self):
        broken = {
            "gpu_busy_percent": "",
            "mem_info_vram_used": "N/A",
            "hwmon/hwmon0/temp1_input": -5000,
        }
        self.add_amd("0000:d0:00.0", broken)
        self.assertEqual(self.readings("--sampling-gpus=2"), {2: {"temperature": -5}})

    def test_an_error_code_in_place_of_the_power_is_left_out(self):
        files = {"hwmon/hwmon0/power1_average": 2**32 - 95, "hwmon/hwmon0/power1_input": 9000000}
        self.add_amd("0000:d0:00.0", files)
        self.assertEqual(self.readings("--sampling-gpus=2"), {2: {"power": 9}})

    def test_a_sensor_is_read_again_each_time(self):
        sensor = "host/sys/devices/pci0000:00/0000:03:00.0/gpu_busy_percent"
        busy = self.series(command=(sys.executable, "-c", ANSWER_ONCE, sensor))[0]["busy"]
        self.assertEqual(busy[-1], 88)
        self.assertLessEqual(set(busy), {42, 88})


class Nvidia(MetricsTest):
    def test_what_a_device_lacks_or_forbids_is_left_out(self):
        self.add_nvidia("libmock-nvml.so")
        self.assertEqual(self.readings(), {0: NVIDIA_VALUES, 2: UNPOWERED_VALUES})
        engines = self.readings("--amd-smi-metrics=vcn_activity,jpeg_activity")[0]
        self.assertEqual(engines, {"video busy": 48, "JPEG busy": 24})

    def test_they_are_numbered_after_amds(self):
        self.add_nvidia("libmock-nvml.so")
        self.add_amd("0000:c1:00.0", INSTINCT)
        self.assertEqual(
            self.readings("--sampling-gpus=0-1"), {0: INSTINCT_VALUES, 1: NVIDIA_VALUES}
        )

    def test_an_old_driver_gives_what_it_has(self):
        self.add_nvidia("libmock-nvml-old.so")
        wanted = {**only(NVIDIA_VALUES, "busy", "temperature", "power"), "video busy": 48}
        self.assertEqual(self.readings("--amd-smi-metrics=all")[0], wanted)

    def test_nvml_that_does_not_start_is_named_if_it_was_needed(self):
        self.add_nvidia("libmock-nvml.so")
        self.add_amd("0000:c1:00.0", INSTINCT)
        broken = {"MOCK_NVML_BROKEN": "1"}
        self.assertEqual(self.readings(env=broken), {0: INSTINCT_VALUES})
        self.assertIn("NVIDIA GPUs are not polled: Driver Not Loaded", self.messages)
        self.readings("--sampling-gpus=0", env=broken)
        self.assertNotIn("NVIDIA", self.messages)

    def test_a_host_without_gpus_is_left_in_peace(self):
        self.assertEqual(self.readings(), {})
        self.assertNotRegex(self.messages, "warning.*GPU|error")


if __name__ == "__main__":
    unittest.main()
