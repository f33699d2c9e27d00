profcore_runtime_sources = files(
  'array.c',
  'choice.c',
  'demangle.c',
  'escape.c',
  'events.c',
  'files.c',
  'hold.c',
  'job.c',
  'journal.c',
  'kept.c',
  'log.c',
  'log_file.c',
  'objects.c',
  'output.c',
  'sampler.c',
  'service.c',
  'session.c',
  'signals.c',
  'symbols/functions.c',
  'symbols/libdw.c',
  'symbols/places.c',
  'tasks.c',
  'text.c',
  'threads.c',
  'timeline.c',
  'unwind/table.c',
)
if host_machine.cpu_family() == 'x86_64'
  profcore_runtime_sources += files('unwind/rules.c', 'unwind/walk.c')
else
  profcore_runtime_sources += files('unwind/portable.c')
endif
