profcore_sampling_sources = files(
  'calls.c',
  'perf_events.c',
  'probe.c',
  'sampling.c',
  'timers.c',
)
