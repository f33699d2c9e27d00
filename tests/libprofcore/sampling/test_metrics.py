"""Process sampling."""

import os
import re
import unittest

from profiles import ProfileTest


class Metrics(ProfileTest):
    def values(self, name):
        events = [event for event in self.events("C") if event["name"] == name]
        return [value for event in events for value in event["args"].values()]

    def test_memory_and_its_units(self):
        self.profile("", "nap=0.1 touch=50 nap=0.15")
        resident = self.values("Resident memory")
        self.assert_between(max(resident), 50, 200)
        self.assertGreater(resident[-1], 50)
        shown = re.search(r"([\d.]+)  Resident memory \(MB\)", self.summary())
        self.assertAlmostEqual(float(shown[1]), max(resident), delta=0.06)
        self.assertGreaterEqual(max(self.values("Peak resident memory")), max(resident))
        self.assertGreater(max(self.values("Page faults")), 0)
        self.profile("--memory-units=KiB", "touch=50")
        self.assertGreater(max(self.values("Resident memory")), 48_000)
        self.assertIn("Resident memory (KiB)", self.summary())

    def test_cpu_use_adds_up_to_the_time_used(self):
        self.profile("", "first=0.3 nap=0.3")
        events = [event for event in self.events("C") if event["name"] == "User CPU use"]
        starts = [min(event["ts"] for event in self.events("C"))] + [
            event["ts"] for event in events
        ]
        used = sum(
            e["args"]["%"] / 100 * (e["ts"] - start) / 1e6 for e, start in zip(events, starts)
        )
        self.assert_between(used, 0.15, 0.45)

    def test_frequency_and_duration(self):
        self.profile("--process-freq 0.01", "nap=0.2")
        self.assert_between(len(self.values("Virtual memory")), 1, 2)
        self.profile("--process-freq 1000", "nap=0.2")
        self.assertGreater(len(self.values("Virtual memory")), 5)
        for option in ("--process-duration", "--sampling-duration"):
            self.profile(f"{option} 0.1", "nap=0.3")
            self.assertEqual([event for event in self.events("C") if event["ts"] > 250_000], [])

    def test_the_delay_comes_before_the_duration(self):
        self.profile("--process-sampling-delay=0.3 --process-duration 0.3", "nap=0.8")
        times = [event["ts"] for event in self.events("C")]
        self.assertGreaterEqual(min(times), 300_000)
        self.assertLess(max(times), 750_000)

    def test_the_gpus_have_a_rate_of_their_own(self):
        self.write("sys/bus/pci/drivers/amdgpu/0000:03:00.0/gpu_busy_percent", "42\n")

        def polls(options):
            env = {"ROCPROFSYS_SYSFS_ROOT": str(self.folder / "sys")}
            self.profile(options, "nap=0.3", env=env)
            gpu = [event for event in self.events("C") if event["name"].startswith("GPU")]
            return len(gpu), len(self.values("Virtual memory"))

        gpu, process = polls("--amd-smi-freq=0.01 --process-freq 100")
        self.assertTrue(gpu == 1 and process > 5, (gpu, process))
        gpu, process = polls("--amd-smi-freq=100 --process-freq 0.01")
        self.assertTrue(gpu > 5 and process <= 2, (gpu, process))

    def polled(self, options):
        self.write("sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq", "1200000\n")
        self.profile(f"--sysfs-root={self.folder}/sys --cpus 0 {options}", "first=0.25")
        return {event["name"] for event in self.events("C")}

    def test_cpu_metrics_chooses_what_is_polled(self):
        memory = {"Resident memory", "Peak resident memory", "Virtual memory"}
        time = {"User CPU use", "Kernel CPU use"}
        wanted = {
            "all": {*memory, *time, "Page faults", "Context switches", "CPU 0 frequency"},
            "none": set(),
            "memory,page_faults": {*memory, "Page faults"},
            "cpu_time,frequency": {*time, "CPU 0 frequency"},
            "page_rss,user_time,ctx_switches": {
                "Resident memory",
                "User CPU use",
                "Context switches",
            },
            "virt_mem,kernel_time": {"Virtual memory", "Kernel CPU use"},
            "peak_rss --cpu-freq": {"Peak resident memory", "CPU 0 frequency"},
        }
        self.assertEqual({each: self.polled(f"--cpu-metrics={each}") for each in wanted}, wanted)

    def test_the_load_of_the_cpu_that_the_program_keeps_busy(self):
        cpu = min(os.sched_getaffinity(0))
        self.profile(
            f"--cpu-metrics=load --cpus {cpu}",
            "first=0.5",
            preexec_fn=lambda: os.sched_setaffinity(0, {cpu}),
        )
        self.assertEqual({event["name"] for event in self.events("C")}, {f"CPU {cpu} load"})
        self.assert_between(max(self.values(f"CPU {cpu} load")), 80, 100)

    def test_resident_memory_has_a_category_of_its_own(self):
        category = "process_physical_memory"
        self.assertEqual(self.polled(f"--enable-categories={category}"), {"Resident memory"})
        others = self.polled(f"--disable-categories={category}")
        self.assertEqual({name for name in others if "esident" in name}, {"Peak resident memory"})

    def test_it_can_be_turned_off(self):
        self.profile("--no-use-process-sampling", "first=0.05")
        self.assertEqual(self.events("C"), [])
        self.assertNotIn("metric", self.summary().split("\n", 1)[1])
        self.assertTrue(self.weight("first"))

    def test_the_chosen_cpus_frequencies(self):
        for number, text in {
            0: "1200000\n",
            1: "<unknown>\n",
            2: "3400500\n",
            10: "800000\n",
        }.items():
            self.write(f"sys/devices/system/cpu/cpu{number}/cpufreq/scaling_cur_freq", text)

        def frequencies(options):
            self.profile(f"--sysfs-root={self.folder}/sys {options}", "nap=0.02")
            events = [event for event in self.events("C") if event["cat"] == "cpu_frequency"]
            return {event["name"].split()[1]: event["args"]["MHz"] for event in events}

        self.assertEqual(frequencies(""), {"0": 1200, "2": 3400.5, "10": 800})
        self.assertEqual(frequencies("--cpus 1-2 10"), {"2": 3400.5, "10": 800})
        self.assertEqual(frequencies("--cpus none"), {})


if __name__ == "__main__":
    unittest.main()
