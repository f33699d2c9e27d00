profcore_runtime_sources = files(
  'array.c',
  'default_sampling.c',
  'demangle.c',
  'escape.c',
  'file_lock.c',
  'files.c',
  'job.c',
  'journal.c',
  'json.c',
  'log.c',
  'log_file.c',
  'objects.c',
  'output.c',
  'proc.c',
  'raw_file.c',
  'sampler.c',
  'samples.c',
  'service.c',
  'session.c',
  'shared_file.c',
  'signal_stack.c',
  'signals.c',
  'symbols/functions.c',
  'symbols/libdw.c',
  'symbols/places.c',
  'tasks.c',
  'text.c',
  'threads.c',
  'timeline.c',
  'unwind/eh_frame_hdr.c',
)
if host_machine.cpu_family() == 'x86_64'
  profcore_runtime_sources += files('unwind/rules.c', 'unwind/walk.c')
else
  profcore_runtime_sources += files('unwind/portable.c')
endif
