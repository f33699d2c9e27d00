profcore_sampling_sources = files(
  'calls.c',
  'cpu_load.c',
  'cpus.c',
  'perf_events.c',
  'probe.c',
  'process.c',
  'sampling.c',
  'timers.c',
  'usage.c',
)
