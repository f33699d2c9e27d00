profcore_core_sources += files(
  'default_sampling.c',
  'files.c',
  'gpu_trace.c',
  'job.c',
  'journal.c',
  'log.c',
  'log_file.c',
  'output.c',
  'perf_events.c',
  'samples.c',
  'session.c',
  'timeline.c',
)
