profcore_sampling_sources = files(
  'calls.c',
  'cpus.c',
  'perf_events.c',
  'probe.c',
  'process.c',
  'sampling.c',
  'timers.c',
  'usage.c',
)
