profcore_core_sources += files(
  'lifecycle/lifecycle.c',
  'sampling/calls.c',
  'sampling/probe.c',
  'sampling/sampling.c',
  'sampling/timers.c',
  'signals/sampler.c',
  'signals/signal_stack.c',
  'signals/signals.c',
  'threads/service.c',
  'threads/tasks.c',
  'threads/threads.c',
  'unwind/objects.c',
)
if host_machine.cpu_family() == 'x86_64'
  profcore_core_sources += files('unwind/rules.c', 'unwind/walk.c')
else
  profcore_core_sources += files('unwind/portable.c')
endif
profcore_preload_sources = files(
  'lifecycle/libc_calls.c',
  'lifecycle/preload.c',
  'lifecycle/signal_wrappers.c',
)

subdir('causal')
subdir('gpu')
