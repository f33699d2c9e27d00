daemon_settings = custom_target('bench_daemon_settings',
  input: 'daemon.ini',
  output: ['daemon_settings.c', 'daemon_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
bench_daemon = executable('bench-daemon', 'main.c', 'reading.c', 'memory.c', 'saving.c',
  daemon_settings,
  c_args: aligned,
  include_directories: '../settings',
  link_with: timing,
  dependencies: [libsettings_dep, threads_dep],
)
benchmark('daemon', bench_daemon, timeout: 300, verbose: true)
